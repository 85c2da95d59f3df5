#include <string.h>

#include "command.h"

static const Option options[] = {
    {"up-to", "N", "compute at most N heaps of each game", 0},
    {"output", "FILE", "append a line of JSON for each game to this file", 'o'},
    {"shard", "I/N", "do only part I of N, counting from 1", 0},
    {0},
};

static bool read_shard(const Call *call, int64_t *shard, int64_t *shard_count) {
    const char *text = option_text(call, "shard");
    if (!text) return true;
    const char *slash = strchr(text, '/');
    char part[32];
    if (!slash || slash - text >= (ptrdiff_t)sizeof part) {
        usage_error(call, "--shard takes I/N, such as 2/8, not '%s'", text);
        return false;
    }
    snprintf(part, sizeof part, "%.*s", (int)(slash - text), text);
    return read_integer(call, "the N of --shard I/N", slash + 1, 1, INT32_MAX, shard_count) &&
           read_integer(call, "the I of --shard I/N", part, 1, *shard_count, shard);
}

static int run(Call *call) {
    int64_t heaps = 0, shard = 1, shard_count = 1;
    const char *path = option_text(call, "output");
    if (!option_integer(call, "up-to", 1, INT64_MAX, &heaps) ||
        !read_shard(call, &shard, &shard_count))
        return EXIT_USAGE;
    if (!call->operand_count) return usage_error(call, "CODE is missing");
    if (!heaps) return usage_error(call, "--up-to N is missing");
    if (!path) return usage_error(call, "-o FILE is missing");
    if (strcmp(path, "-") == 0)
        return usage_error(call, "a survey is kept in a file, so that it can be resumed");

    zm_survey_totals totals;
    int code =
        report(call, zm_survey(call->context, call->operands, call->operand_count, (size_t)heaps,
                               (size_t)shard, (size_t)shard_count, path, &totals));
    if (code != EXIT_ANSWERED) return code;
    size_t games = totals.proved + totals.open;
    if (call->json)
        return print_json(json_pack("{s:I, s:I, s:I, s:I}", "games", (json_int_t)games, "proved",
                                    (json_int_t)totals.proved, "open", (json_int_t)totals.open,
                                    "kept", (json_int_t)totals.kept));
    printf("%zu game%s in %s: %zu proved, %zu open", games, games == 1 ? "" : "s", path,
           totals.proved, totals.open);
    if (totals.kept) printf(" (%zu kept from before)", totals.kept);
    putchar('\n');
    return EXIT_ANSWERED;
}

const Command survey_command = {
    .name = "survey",
    .summary = "Look for the periods of many octal games",
    .usage = "CODE... --up-to N -o FILE",
    .details = "Each CODE is an octal code, or a range such as 0.001..0.777. Run it again to\n"
               "resume: finished games are kept, and a torn last line is mended. With a larger\n"
               "--up-to, each open game gets a new line, which supersedes its old one.",
    .example = "zermelo survey 0.01..0.77 --up-to 10000 -o survey.jsonl\n"
               "zermelo survey 0.001..0.777 --up-to 1e6 --shard 2/8 -o part2.jsonl",
    .options = options,
    .has_json = true,
    .run = run,
};
