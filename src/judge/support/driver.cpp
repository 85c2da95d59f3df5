// Compiled after prelude.hpp and the solution, with ZERMELO_CALL as `method(arguments[0], ...)`.
signed main() {
    return zermelo_driver::serve([](auto &arguments) {
        // On the heap, since solutions keep large tables as members.
        return std::make_unique<Solution>()->ZERMELO_CALL;
    });
}
