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
        place(0, 0);
        return solutions;
    }

private:
    int n;
    vector<int> queens; // The square of each queen, as row * n + col.
    vector<vector<string>> solutions;

    void place(int placed, int first) {
        if (placed == n) {
            if (isPeaceful()) {
                solutions.push_back(draw(queens));
            }
            return;
        }
        for (int square = first; square < n * n; square++) {
            queens[placed] = square; // No undo is needed: the next square overwrites it.
            place(placed + 1, square + 1);
        }
    }

    bool isPeaceful() {
        for (int b = 0; b < n; b++) {
            for (int a = 0; a < b; a++) {
                if (attack(queens[a], queens[b])) return false;
            }
        }
        return true;
    }

    bool attack(int a, int b) {
        int down = abs(a / n - b / n);
        int across = abs(a % n - b % n);
        return down == 0 || across == 0 || down == across;
    }

    vector<string> draw(const vector<int>& queens) {
        vector<string> board(n, string(n, '.'));
        for (int square : queens) board[square / n][square % n] = 'Q';
        return board;
    }
};
