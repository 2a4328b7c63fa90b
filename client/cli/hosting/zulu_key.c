/* `sibyl zulu-key`: the address and key for a Zulu client. */
#include "client/arguments/connect.h"
#include "client/cli/output.h"
#include "client/remote/socket.h"

static void add_url(json_t *key, const sb_remote_options *server) {
    char *site = sb_address_site(server->address, sb_json_text_or_empty(key, "http"),
                                 sb_json_flag(key, "tls"));
    json_object_set_new(key, "url", json_sprintf("%s/zulu/oracle.php", site));
    free(site);
    json_object_del(key, "http");
    json_object_del(key, "tls");
}

static sb_status run(const sb_args *args, sb_error *error) {
    json_t *arguments, *key;
    sb_remote *remote;
    SB_TRY(sb_args_connect(args, NULL, &remote, error));
    sb_status status = sb_args_pack(args, (const char *[]){"task", NULL}, NULL, &arguments, error);
    if (status == SB_OK)
        status = sb_remote_call(remote, "zulu.key", arguments, &key, error);
    if (status == SB_OK) {
        add_url(key, sb_remote_options_of(remote));
        sb_print_object(args, key);
    }
    sb_remote_free(remote);
    return status;
}

const sb_command sb_command_zulu_key = {
    .name = "zulu-key",
    .arguments = "NAME",
    .summary = "Show the address and key with which a Zulu client plays a DFA over HTTP",
    .details = "The key is for the open attempt, or else for the next, which its first use opens.",
    .examples = "sibyl zulu-key practice/warm-up-k2/1\n"
                "wget -qO- 'http://127.0.0.1:7412/zulu/oracle.php?problem=KEY&word=abba'",
    .options = {sb_server_options},
    .run = run,
};
