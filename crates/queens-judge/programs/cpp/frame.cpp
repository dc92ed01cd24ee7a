// N-Queens: {strategy}.
// {summary}

{solution}

int main(int argc, char* argv[]) {
    int n = argc > 1 ? stoi(argv[1]) : {size};
    for (const auto& board : Solution().solveNQueens(n)) {
        for (const string& row : board) cout << row << '\n';
        cout << '\n';
    }
}
