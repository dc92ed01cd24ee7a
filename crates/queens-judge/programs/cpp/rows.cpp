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
            if (isPeaceful()) {
                solutions.push_back(draw(queens));
            }
            return;
        }
        for (int col = 0; col < n; col++) {
            queens[row] = col; // No undo is needed: the next column overwrites it.
            place(row + 1);
        }
    }

    bool isPeaceful() {
        for (int b = 0; b < n; b++) {
            for (int a = 0; a < b; a++) {
                if (attack(a, b)) return false;
            }
        }
        return true;
    }

    bool attack(int a, int b) {
        // On a diagonal, two squares are as far apart in columns as in rows.
        int across = abs(queens[a] - queens[b]);
        return across == 0 || across == b - a;
    }

    vector<string> draw(const vector<int>& queens) {
        vector<string> board(n, string(n, '.'));
        for (int row = 0; row < n; row++) board[row][queens[row]] = 'Q';
        return board;
    }
};
