/* How students find a lab. */
#include "server/classroom/classroom.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <linux/if.h>
#include <qrencode.h>

/* This machine's first IPv4 address on a network that is up; left as it is if there is none. */
static void find_own_address(char host[INET_ADDRSTRLEN]) {
    struct ifaddrs *all;
    if (getifaddrs(&all) != 0)
        return;
    const struct ifaddrs *each = all;
    while (each && !(each->ifa_addr && each->ifa_addr->sa_family == AF_INET &&
                     (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING))
        each = each->ifa_next;
    if (each)
        inet_ntop(AF_INET, &((const struct sockaddr_in *)each->ifa_addr)->sin_addr, host,
                  INET_ADDRSTRLEN);
    freeifaddrs(all);
}

/* It is found afresh each time, as a laptop moves between networks. */
json_t *sb_lab_site(const sb_server *server, const sb_lab *lab) {
    json_t *given = json_object_get(lab->note, "site");
    const char *address = server->http_address, *scheme = server->https ? "https" : "http";
    if (json_is_string(given))
        return json_incref(given);
    if (!address)
        return json_string("");
    if (!sb_starts_with(address, "0.0.0.0:") && !sb_starts_with(address, "[::]:"))
        return json_sprintf("%s://%s", scheme, address);
    char host[INET_ADDRSTRLEN] = "127.0.0.1";
    find_own_address(host);
    return json_sprintf("%s://%s%s", scheme, host, strrchr(address, ':'));
}

static json_t *rows_of(const QRcode *code) {
    json_t *rows = json_array();
    const unsigned char *module = code->data;
    sb_text row = {0};
    for (int y = 0; y < code->width; y++) {
        row.count = 0;
        for (int x = 0; x < code->width; x++)
            sb_text_add(&row, *module++ & 1 ? "1" : "0");
        json_array_append_new(rows, json_string(row.items));
    }
    sb_vec_free(&row);
    return rows;
}

static sb_status qr(sb_request *request) {
    sb_lab *lab;
    SB_TRY(sb_lab_unpack(request, &lab, "{!}"));
    json_t *site = sb_lab_site(request->server, lab);
    char *link = sb_format("%s/lab?code=%s", json_string_value(site), lab->code);
    QRcode *code = QRcode_encodeString8bit(link, 0, QR_ECLEVEL_L);
    if (code)
        request->result = json_pack("{ss so}", "link", link, "rows", rows_of(code));
    QRcode_free(code);
    free(link);
    json_decref(site);
    return request->result
               ? SB_OK
               : sb_fail(&request->error, SB_LIMIT, "the lab's address is too long for a QR code");
}

const sb_call sb_lab_site_calls[] = {
    /* Call (): the QR code of the way in. */
    {"lab.qr", SB_LECTURER, qr, .read_only = true},
    {0},
};
