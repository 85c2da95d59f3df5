/* The completion script for bash. Whatever it offers nothing for falls back to file names. */
#include <string.h>

#include "program.h"

static void print_values(const Command *command, const Option *option) {
    printf("    '%s --%s') words='", command->name, option->name);
    if (strchr(option->value, '|'))
        for (const char *c = option->value; *c; c++) putchar(*c == '|' ? ' ' : *c);
    else if (strcmp(option->name, "engine") == 0)
        fputs("plain", stdout);
    puts("' ;;");
}

static void print_cases(const Command *command) {
    const Option *option;
    for (size_t i = 0; (option = command_option(command, i)); i++)
        if (option->value) print_values(command, option);
    printf("    '%s '*) options='", command->name);
    for (size_t i = 0; (option = command_option(command, i)); i++)
        printf("%s--%s", i ? " " : "", option->name);
    printf("'%s ;;\n", strncmp(command->usage, "GAME", 4) == 0 ? " takes_game=1" : "");
}

void print_completion(void) {
    const Command *command;
    puts("_zermelo() {\n"
         "    local word=${COMP_WORDS[COMP_CWORD]} words= options= takes_game= files=\n"
         "    case \"${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD-1]}\" in");
    for (size_t i = 0; (command = commands[i]); i++) print_cases(command);
    fputs("    esac\n"
          "    if ((COMP_CWORD == 1)) || [[ ${COMP_WORDS[COMP_CWORD-1]} == help ]]; then\n"
          "        words='",
          stdout);
    for (size_t i = 0; (command = commands[i]); i++) printf("%s ", command->name);
    fputs("--help --version'\n"
          "    elif [[ $options && $word == -* ]]; then\n"
          "        words=$options\n"
          "    elif [[ $takes_game ]] && ((COMP_CWORD == 2)); then\n"
          "        files=1 words='",
          stdout);
    for (size_t i = 0; zm_bundled_name(i); i++) printf("%s%s", i ? " " : "", zm_bundled_name(i));
    puts("'\n"
         "    fi\n"
         "    mapfile -t COMPREPLY < <(\n"
         "        compgen -W \"$words\" -- \"$word\"\n"
         "        [[ $files ]] && compgen -f -X '!*.game' -- \"$word\"\n"
         "    )\n"
         "}\n"
         "complete -o default -o filenames -F _zermelo zermelo");
}
