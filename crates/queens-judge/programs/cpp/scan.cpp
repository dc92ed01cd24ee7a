#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

class Solution {
public:
    vector<vector<string>> solveNQueens(int size) {
        n = size;
        queens.assign(n, 0);
        solutions.clear();
        place(0);
        return solutions;
    }

private:
    int n;
    vector<int> queens; // The column of the queen in each row.
    vector<vector<string>> solutions;

    void place(int row) {
        if (row == n) {
            solutions.push_back(draw(queens));
            return;
        }
        for (int col = 0; col < n; col++) {
            if (isSafe(row, col)) {
                queens[row] = col; // No undo is needed: the next column overwrites it.
                place(row + 1);
            }
        }
    }

    bool isSafe(int row, int col) {
        for (int r = 0; r < row; r++) {
            // On a diagonal, two squares are as far apart in columns as in rows.
            if (queens[r] == col || abs(col - queens[r]) == row - r) return false;
        }
        return true;
    }

    vector<string> draw(const vector<int>& queens) {
        vector<string> board(n, string(n, '.'));
        for (int row = 0; row < n; row++) board[row][queens[row]] = 'Q';
        return board;
    }
};
