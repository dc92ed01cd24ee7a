#include <iostream>
#include <string>
#include <vector>
using namespace std;

class Solution {
public:
    vector<vector<string>> solveNQueens(int size) {
        n = size;
        queens.assign(n, 0);
        attackers.assign(n, vector<int>(n, 0));
        solutions.clear();
        place(0);
        return solutions;
    }

private:
    int n;
    vector<int> queens; // The column of the queen in each row.
    vector<vector<int>> attackers; // Counts, not flags: two queens may attack one square.
    vector<vector<string>> solutions;

    void place(int row) {
        if (row == n) {
            solutions.push_back(draw(queens));
            return;
        }
        for (int col = 0; col < n; col++) {
            if (attackers[row][col] == 0) {
                queens[row] = col;
                spread(row, col, +1);
                place(row + 1);
                spread(row, col, -1);
            }
        }
    }

    void spread(int row, int col, int change) {
        for (int r = row + 1; r < n; r++) {
            int distance = r - row;
            attackers[r][col] += change;
            if (col - distance >= 0) attackers[r][col - distance] += change;
            if (col + distance < n) attackers[r][col + distance] += change;
        }
    }

    vector<string> draw(const vector<int>& queens) {
        vector<string> board(n, string(n, '.'));
        for (int row = 0; row < n; row++) board[row][queens[row]] = 'Q';
        return board;
    }
};
