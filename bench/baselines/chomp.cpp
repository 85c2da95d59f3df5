// chomp ROWS COLUMNS: whether the first player wins, by memoised search over a std::map.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <vector>

using Bar = std::vector<int>; // the length of each row

static std::map<Bar, bool> known;

static bool mover_wins(const Bar &bar);

static bool has_winning_bite(const Bar &bar) {
    for (size_t row = 0; row < bar.size(); row++) {
        int first_column = row == 0 ? 1 : 0; // the corner is poisoned
        for (int column = first_column; column < bar[row]; column++) {
            Bar bitten = bar;
            for (size_t above = row; above < bar.size(); above++)
                bitten[above] = std::min(bitten[above], column);
            if (!mover_wins(bitten)) return true;
        }
    }
    return false;
}

static bool mover_wins(const Bar &bar) {
    auto entry = known.find(bar);
    if (entry != known.end()) return entry->second;
    bool wins = has_winning_bite(bar);
    known[bar] = wins;
    return wins;
}

int main(int count, char **words) {
    if (count != 3) return 2;
    Bar bar(std::strtoul(words[1], nullptr, 10), std::atoi(words[2]));
    std::puts(mover_wins(bar) ? "win" : "loss");
}
