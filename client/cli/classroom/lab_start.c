#include "client/cli/classroom/file.h"
#include "client/cli/classroom/lecturer.h"

static const sb_option options[] = {
    {"marked", NULL, "give each student her own targets"},
    {"minutes", "N", "how long it lasts, in place of the lab's own time; 0 for no limit"},
    {"site", "URL", "the address to show students, if the server cannot tell it"},
    {0},
};

static bool is_site(const char *site) {
    const char *host = strstr(site, "://");
    return host && !strncmp(site, "http", strlen("http")) && sb_is_text(site, strlen(site)) &&
           !strpbrk(host + strlen("://"), "/ ");
}

static sb_status run(const sb_args *args, sb_error *error) {
    const char *site = sb_args_text(args, "site");
    uint64_t minutes = 0;
    json_t *lab;
    if (site && !is_site(site))
        return sb_fail(error, SB_USAGE,
                       "--site takes an address such as https://lab.example.org, with no path");
    SB_TRY(sb_args_number(args, "minutes", 0, UINT32_MAX, &minutes, error));
    SB_TRY(sb_lab_file_read(args->words[0], sb_args_flag(args, "marked"), &lab, error));
    if (sb_args_text(args, "minutes"))
        json_object_set_new(lab, "minutes", json_integer((json_int_t)minutes));
    return sb_lab_announce(args, "lab.start",
                           json_pack("{so ss*}", "definition", lab, "site", site), error);
}

const sb_command sb_command_lab_start = {
    .name = "lab start",
    .arguments = "LAB",
    .least = 1,
    .most = 1,
    .summary = "Start a lab, and show its join code and the lecturer's link (organiser)",
    .details = "LAB is a ready one (dfa, mealy or obdd) or a lab file.",
    .examples = "sibyl lab start dfa --token-file course/organiser.token\n"
                "sibyl lab start week-3.json --marked --minutes 90",
    .options = {options, sb_server_options},
    .run = run,
};
