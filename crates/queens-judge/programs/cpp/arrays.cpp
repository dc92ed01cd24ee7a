#include <iostream>
#include <string>
#include <vector>
using namespace std;

class Solution {
public:
    vector<vector<string>> solveNQueens(int size) {
        n = size;
        queens.assign(n, 0);
        columns.assign(n, false);
        sums.assign(2 * n, false);
        differences.assign(2 * n, false);
        solutions.clear();
        place(0);
        return solutions;
    }

private:
    int n;
    vector<int> queens; // The column of the queen in each row.
    vector<bool> columns, sums, differences;
    vector<vector<string>> solutions;

    void place(int row) {
        if (row == n) {
            solutions.push_back(draw(queens));
            return;
        }
        for (int col = 0; col < n; col++) {
            int difference = row - col + n - 1; // Adding n - 1 keeps it from going negative.
            if (columns[col] || sums[row + col] || differences[difference]) continue;
            queens[row] = col;
            columns[col] = sums[row + col] = differences[difference] = true;
            place(row + 1);
            columns[col] = sums[row + col] = differences[difference] = false;
        }
    }

    vector<string> draw(const vector<int>& queens) {
        vector<string> board(n, string(n, '.'));
        for (int row = 0; row < n; row++) board[row][queens[row]] = 'Q';
        return board;
    }
};
