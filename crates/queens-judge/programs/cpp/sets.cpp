#include <iostream>
#include <string>
#include <unordered_set>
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
    unordered_set<int> columns;
    unordered_set<int> sums; // row + col is the same all along a / diagonal,
    unordered_set<int> differences; // and row - col along the other slant.
    vector<vector<string>> solutions;

    void place(int row) {
        if (row == n) {
            solutions.push_back(draw(queens));
            return;
        }
        for (int col = 0; col < n; col++) {
            if (columns.count(col)) continue;
            if (sums.count(row + col) || differences.count(row - col)) continue;
            queens[row] = col;
            columns.insert(col);
            sums.insert(row + col);
            differences.insert(row - col);
            place(row + 1);
            columns.erase(col);
            sums.erase(row + col);
            differences.erase(row - col);
        }
    }

    vector<string> draw(const vector<int>& queens) {
        vector<string> board(n, string(n, '.'));
        for (int row = 0; row < n; row++) board[row][queens[row]] = 'Q';
        return board;
    }
};
