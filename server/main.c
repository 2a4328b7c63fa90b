/* sibyld: the command line, and all that the server prints. */
#include "server/daemon.h"
#include "server/store/backup.h"

#include <fcntl.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static const char usage[] =
    "usage: sibyld --data DIR [OPTIONS]\n"
    "\n"
    "Hosts hidden DFAs, Mealy and Moore machines and OBDDs, and answers and records queries.\n"
    "\n"
    "  --data DIR            where it keeps everything; made if need be\n"
    "  --listen HOST:PORT    for learners (default 127.0.0.1:7411); port 0 picks a free one\n"
    "  --http HOST:PORT      for browsers and the JSON API (default 127.0.0.1:7412)\n"
    "  --tls                 speak TLS on loopback too, as it does on any other address\n"
    "  --plaintext           never speak TLS: for a closed network, or behind a proxy\n"
    "  --certificate FILE    a PEM certificate chain for browsers; implies --tls\n"
    "  --key FILE            that certificate's PEM key\n"
    "  --restore FILE        first fill DIR, which must hold no data, from a backup\n"
    "  --limit NAME=VALUE    change one of the limits below\n"
    "  --help, --version\n"
    "\n"
    "Once ready it writes its addresses to DIR/server.json. The organiser's token is in\n"
    "DIR/organiser.token. SIGTERM or Ctrl-C stops it cleanly.\n"
    "\n"
    "Examples:\n"
    "  sibyld --data course\n"
    "  sibyld --data contest --listen 0.0.0.0:7411 --http 0.0.0.0:7412 --limit team-rate=2000\n"
    "\n"
    "Limits, with their defaults:\n";

typedef struct {
    sb_daemon_options daemon;
    const char *backup;
    int tls, plaintext, help, version;
} arguments;

static void print_help(void) {
    fputs(usage, stdout);
#define X(field, name, value, meaning)                                                             \
    printf("  %-17s %11" PRIu64 "  %s\n", name, (uint64_t)(value), meaning);
    SB_SERVER_LIMITS(X)
#undef X
}

static void print_ready(const sb_server *server) {
    printf("sibyld %s is ready\n  listen  %s%s\n  http    %s://%s/\n  token   %s/" SB_TOKEN_FILE
           "\n",
           SB_VERSION, server->listen_address, server->fingerprint ? " (TLS)" : "",
           server->https ? "https" : "http", server->http_address, server->store->path);
    if (server->fingerprint)
        printf("  fingerprint %s\n", server->fingerprint);
    printf("  room    %" PRIu64 " learners' connections and %" PRIu64 " over HTTP\n",
           server->limits.connections, server->limits.http_connections);
    fflush(stdout);
}

static void print_warning(const char *message) {
    fprintf(stderr, "sibyld: %s\n", message);
}

static sb_status read_options(int count, char **words, arguments *read, sb_error *error) {
    /* The first options go with these, in this order. */
    const char **values[] = {&read->daemon.folder,      &read->daemon.listen, &read->daemon.http,
                             &read->daemon.certificate, &read->daemon.key,    &read->backup};
    const struct option options[] = {{"data", required_argument, NULL, 'd'},
                                     {"listen", required_argument, NULL, 'l'},
                                     {"http", required_argument, NULL, 'w'},
                                     {"certificate", required_argument, NULL, 'c'},
                                     {"key", required_argument, NULL, 'k'},
                                     {"restore", required_argument, NULL, 'r'},
                                     {"limit", required_argument, NULL, 'm'},
                                     {"tls", no_argument, &read->tls, true},
                                     {"plaintext", no_argument, &read->plaintext, true},
                                     {"help", no_argument, NULL, 'h'},
                                     {"version", no_argument, &read->version, true},
                                     {0}};
    for (int option, index; (option = getopt_long(count, words, ":h", options, &index)) != -1;) {
        if (option == ':')
            return sb_fail(error, SB_USAGE, "%s needs a value", words[optind - 1]);
        if (option == '?')
            return sb_fail(error, SB_USAGE, "there is no option %s", words[optind - 1]);
        if (option == 'h')
            read->help = true;
        else if (option == 'm')
            SB_TRY(sb_limits_set(&read->daemon.limits, optarg, error));
        else if (option)
            *values[index] = optarg;
    }
    return SB_OK;
}

static sb_status settle_tls(arguments *read, sb_error *error) {
    sb_daemon_options *daemon = &read->daemon;
    if (!daemon->certificate != !daemon->key)
        return sb_fail(error, SB_USAGE, "--certificate and --key go together");
    if (read->plaintext && (read->tls || daemon->key))
        return sb_fail(error, SB_USAGE, "--plaintext rules out --tls and --certificate");
    if (read->plaintext || read->tls || daemon->key)
        daemon->tls = read->plaintext ? SB_TLS_NEVER : SB_TLS_ALWAYS;
    return SB_OK;
}

static sb_status run(int count, char **words, sb_error *error) {
    arguments read = {{.listen = "127.0.0.1:7411",
                       .http = "127.0.0.1:7412",
                       .limits = sb_limits_default(),
                       .ready = print_ready,
                       .warn = print_warning}};
    SB_TRY(read_options(count, words, &read, error));
    if (read.help)
        print_help();
    else if (read.version)
        puts("sibyld " SB_VERSION);
    if (read.help || read.version)
        return SB_OK;
    if (optind < count)
        return sb_fail(error, SB_USAGE, "`%s` is not an option", words[optind]);
    if (!read.daemon.folder || !*read.daemon.folder)
        return sb_fail(error, SB_USAGE, "name the data folder with --data DIR");
    SB_TRY(settle_tls(&read, error));
    if (read.backup)
        SB_TRY(sb_backup_restore(read.backup, read.daemon.folder, error));
    return sb_daemon_run(&read.daemon, error);
}

/* Or else libuv's descriptors and the journal's would take their numbers, and be printed to. */
static void open_standard_streams(void) {
    int file;
    do
        file = open("/dev/null", O_RDWR);
    while (file >= 0 && file <= STDERR_FILENO);
    if (file >= 0)
        close(file);
}

int main(int count, char **words) {
    open_standard_streams();
    sb_error error;
    sb_status status = run(count, words, &error);
    if (status == SB_OK)
        return 0;
    print_warning(error.message);
    if (status != SB_USAGE)
        return 1;
    fputs("See `sibyld --help`.\n", stderr);
    return 2;
}
