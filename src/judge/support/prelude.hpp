// What LeetCode puts before a pasted solution.
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bitset>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <deque>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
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
#include <unistd.h>

using namespace std;

// In a namespace, so that a solution may define its own.
namespace zermelo_nodes {
struct ListNode {
    int val;
    ListNode *next;
    ListNode(int value = 0, ListNode *after = nullptr) : val(value), next(after) {}
};
struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode(int value = 0, TreeNode *first = nullptr, TreeNode *second = nullptr)
        : val(value), left(first), right(second) {}
};
} // namespace zermelo_nodes
#ifndef ZERMELO_OWN_ListNode
using zermelo_nodes::ListNode;
#endif
#ifndef ZERMELO_OWN_TreeNode
using zermelo_nodes::TreeNode;
#endif

// The driver's own code comes before the solution, so that the solution's macros cannot touch it.
namespace zermelo_driver {

// An integer, or a list. On standard input a list is its length and then its elements.
struct Value {
    long long number = 0;
    vector<Value> elements;
};

inline long long read_number() {
    long long number = 0;
    return scanf("%lld", &number) == 1 ? number : -1;
}

inline Value read_value(long long depth) {
    Value value;
    value.number = read_number();
    for (long long i = 0; depth > 0 && i < value.number; i++)
        value.elements.push_back(read_value(depth - 1));
    return value;
}

template <class T> void convert(const Value &value, T &result) {
    if constexpr (is_arithmetic_v<T>) {
        result = static_cast<T>(value.number);
    } else {
        for (const Value &element : value.elements) {
            typename T::value_type converted{};
            convert(element, converted);
            result.push_back(std::move(converted));
        }
    }
}

// Becomes whatever type the method's parameter has.
struct Argument {
    Value value;
    shared_ptr<void> converted;

    template <class T> operator T &() {
        auto result = make_shared<remove_cv_t<T>>();
        convert(value, *result);
        converted = result;
        return *result;
    }
};

template <class T> void show(FILE *out, const T &result) {
    if constexpr (is_same_v<T, bool>) {
        fputs(result ? "true" : "false", out);
    } else if constexpr (is_same_v<T, char>) {
        fprintf(out, "%c", result);
    } else if constexpr (is_arithmetic_v<T>) {
        fprintf(out, "%s", to_string(result).c_str());
    } else if constexpr (is_convertible_v<T, string>) {
        fprintf(out, "%s", string(result).c_str());
    } else {
        const char *gap = "";
        for (const typename T::value_type &element : result) {
            fputs(exchange(gap, " "), out);
            show(out, element);
        }
    }
}

// Each call is the number of its arguments, then each one's depth, text mark and value.
template <class Call> int serve(Call call) {
    FILE *answers = fdopen(dup(1), "w");
    dup2(2, 1); // what the solution prints is no part of its answer
    for (long long count; (count = read_number()) >= 0;) {
        vector<Argument> arguments;
        while (count-- > 0) {
            long long depth = read_number();
            read_number(); // the parameter's type already says whether it is text
            arguments.push_back({read_value(depth), nullptr});
        }
        show(answers, call(arguments));
        fputs("\n", answers);
        fflush(answers);
    }
    return 0;
}

} // namespace zermelo_driver
