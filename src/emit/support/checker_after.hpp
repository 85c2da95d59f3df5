
typedef std::vector<std::string> Tokens;

static Tokens tokens_of(std::istream &text) {
    Tokens tokens;
    for (std::string token; text >> token;) {
        for (char &c : token)
            if (IGNORES_CASE && c >= 'A' && c <= 'Z') c = (char)(c - 'A' + 'a');
        tokens.push_back(token);
    }
    return tokens;
}

/* How far the output is read after this line, or -1 if it does not come next. */
static long long after(const Tokens &output, long long place, const std::string &line) {
    std::istringstream text(line);
    for (const std::string &token : tokens_of(text))
        if (place == (long long)output.size() || output[(size_t)place++] != token) return -1;
    return place;
}

static bool is_right(const Tokens &output) {
    std::istringstream lines(printed);
    long long place = 0, farthest = -1;
    bool has_choice = false;
    for (std::string line; place >= 0 && std::getline(lines, line);) {
        if (line[0] == 1) {
            farthest = std::max(farthest, after(output, place, line.substr(1)));
            has_choice = true;
            continue;
        }
        place = line[0] != 2 ? after(output, place, line) : has_choice ? farthest : place;
        farthest = -1, has_choice = false;
    }
    return place == (long long)output.size();
}

/* For Kattis: INPUT ANSWER FOLDER <OUTPUT. For testlib: INPUT OUTPUT ANSWER. */
int main(int count, char **words) {
    if (count < 4) return 3;
    std::ifstream file(words[2]);
    Tokens output = tokens_of(IS_FOR_KATTIS ? std::cin : file);
    if (!freopen(words[1], "r", stdin)) return 3;
    answer();
    bool accepts = is_right(output);
    const char *verdict = accepts ? "ok\n" : "wrong answer: the output is none of the right ones\n";
    if (!IS_FOR_KATTIS) return std::cerr << verdict, accepts ? 0 : 1;
    std::ofstream(std::string(words[3]) + "/judgemessage.txt") << verdict;
    return accepts ? 42 : 43;
}
