#include "emit/support/lists.h"

static inline List list_of(const std::string &text) {
    List list = new_list();
    for (char c : text) push(&list, c);
    return list;
}
inline void add_item(List *list, long long number) {
    push(list, number);
}
inline void add_item(List *list, List row) {
    push_row(list, row);
}
inline long long list_of(long long number) {
    return number;
}
template <class Item> static List list_of(const std::vector<Item> &items) {
    List list = new_list();
    for (const Item &item : items) add_item(&list, list_of(item));
    return list;
}
