// Calls a learner's C++ function for `queens test`. The protocol is in src/protocol.rs.
// QUEENS_ENTRY is the function's name.

// LeetCode's editor needs no includes.
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cassert>
#include <cctype>
#include <chrono>
#include <climits>
#include <cmath>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <random>
#include <ranges>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>
#endif
using namespace std;

// All that can comes before the learner's code, whose macros would change it.
namespace queens_harness {

void tell(const string& text) {
    static FILE* replies = fopen("replies", "a");
    fprintf(replies, "%s\n", text.c_str());
    fflush(replies);
}

// The learner's globals are set up later, and may crash.
const bool hasStarted = (tell("compiled"), true);

template <class Value> string json(const Value& value) {
    if constexpr (is_same_v<Value, string>) {
        string quoted = "\"";
        for (unsigned char mark : value) {
            char escape[8];
            snprintf(escape, sizeof escape, "\\u%04x", mark);
            bool isPlain = mark >= ' ' && mark != '"' && mark != '\\';
            quoted += isPlain ? string(1, mark) : escape;
        }
        return quoted + '"';
    } else if constexpr (is_same_v<Value, char>) {
        return json(string(1, value));
    } else if constexpr (is_same_v<Value, bool>) {
        return value ? "true" : "false";
    } else if constexpr (is_arithmetic_v<Value>) {
        return to_string(value);
    } else if constexpr (requires { value.begin(); }) {
        string items;
        for (const auto& item : value) items += (items.empty() ? "" : ",") + json(item);
        return '[' + items + ']';
    } else {
        return "\"an object\"";
    }
}

template <class Function> void run(Function solve, char** arguments) {
    // The sanitizer answers an abort with a stack trace, which says where a stuck program was.
    signal(SIGINT, [](int) { abort(); });
    for (int n = atoi(arguments[2]); n <= atoi(arguments[3]); n++) {
        if constexpr (is_void_v<decltype(solve(n))>) {
            solve(n);
            tell("answer null");
        } else {
            tell("answer " + json(solve(n)));
        }
    }
}

using Number = int;

} // namespace queens_harness

#define main queens_unused_main
#include "solution.cpp"
#undef main

class Solution;

// As a template, this may ask about a class or a function that does not exist.
template <class QueensHolder, class QueensNumber> void queens_find(char** queens_arguments) {
    if constexpr (requires(QueensNumber queens_n) { QueensHolder().QUEENS_ENTRY(queens_n); }) {
        queens_harness::run(
            [](QueensNumber queens_n) { return QueensHolder().QUEENS_ENTRY(queens_n); },
            queens_arguments);
    } else if constexpr (requires(QueensNumber queens_n) { QUEENS_ENTRY(queens_n); }) {
        queens_harness::run([](QueensNumber queens_n) { return QUEENS_ENTRY(queens_n); },
                            queens_arguments);
    } else {
        queens_harness::tell("absent");
    }
}

queens_harness::Number main(queens_harness::Number, char** queens_arguments) {
    queens_find<Solution, queens_harness::Number>(queens_arguments);
}
