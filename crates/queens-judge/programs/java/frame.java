// N-Queens: {strategy}.
// {summary}

import java.util.*;

class Main {
    public static void main(String[] args) {
        int n = args.length > 0 ? Integer.parseInt(args[0]) : {size};
        for (List<String> board : new Solution().solveNQueens(n)) {
            System.out.println(String.join("\n", board) + "\n");
        }
    }
}

{solution}
