static long long capped_score(List items, long long level, long long factor, long long extra) {
    return sweep_capped(items.at, items.len, level, factor, extra);
}
