#include <bitset>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

class Solution {
public:
    vector<vector<string>> solveNQueens(int size) {
        n = size;
        queens.assign(n, 0);
        full = (1u << n) - 1;
        solutions.clear();
        place(0, 0, 0, 0);
        return solutions;
    }

private:
    int n;
    vector<int> queens; // The column of the queen in each row.
    unsigned full; // A 1 for each column.
    vector<vector<string>> solutions;

    void place(int row, unsigned columns, unsigned leftward, unsigned rightward) {
        if (row == n) {
            solutions.push_back(draw(queens));
            if (n > 1) solutions.push_back(draw(mirrored(queens)));
            return;
        }
        unsigned free = ~(columns | leftward | rightward) & full;
        if (row == 0) free &= full >> (n / 2); // The left half, and the middle.
        // If the first queen is in the middle, the second decides.
        if (row == 1 && 2 * queens[0] + 1 == n) free &= full >> (n / 2 + 1);
        while (free != 0) {
            unsigned bit = free & -free; // The lowest 1.
            free -= bit;
            queens[row] = bitset<32>(bit - 1).count(); // The number of 0s below it.
            // One row down, each diagonal has moved over by one square.
            place(row + 1, columns | bit, (leftward | bit) >> 1, (rightward | bit) << 1);
        }
    }

    vector<int> mirrored(vector<int> queens) {
        for (int& col : queens) col = n - 1 - col;
        return queens;
    }

    vector<string> draw(const vector<int>& queens) {
        vector<string> board(n, string(n, '.'));
        for (int row = 0; row < n; row++) board[row][queens[row]] = 'Q';
        return board;
    }
};
