/* The lists of calls, extensions and HTTP routes. The folders define them, and know of none that
 * comes after their own. */
#include "server/registry.h"

#include "server/http/routes/api.h"
#include "server/http/zulu/zulu.h"
#include "server/play/extension.h"
#include "server/web/assets.h"

extern const sb_call sb_team_calls[], sb_target_calls[], sb_attempt_calls[], sb_data_calls[],
    sb_contest_calls[], sb_board_calls[], sb_freeze_calls[], sb_roster_calls[], sb_archive_calls[],
    sb_receipt_calls[], sb_snapshot_calls[], sb_lecturer_calls[], sb_lab_view_calls[],
    sb_lab_site_calls[], sb_lab_joining_calls[], sb_lab_roster_calls[], sb_student_calls[],
    sb_replay_calls[], sb_zulu_calls[], sb_signup_calls[], sb_page_calls[];

static const sb_call *const calls[] = {sb_team_calls,        sb_target_calls,
                                       sb_attempt_calls,     sb_data_calls,
                                       sb_contest_calls,     sb_board_calls,
                                       sb_freeze_calls,      sb_roster_calls,
                                       sb_archive_calls,     sb_receipt_calls,
                                       sb_snapshot_calls,    sb_lecturer_calls,
                                       sb_lab_view_calls,    sb_lab_site_calls,
                                       sb_lab_joining_calls, sb_lab_roster_calls,
                                       sb_student_calls,     sb_replay_calls,
                                       sb_zulu_calls,        sb_signup_calls,
                                       sb_page_calls,        NULL};

extern const sb_extension sb_contest_extension, sb_classroom_extension, sb_replay_extension,
    sb_zulu_extension, sb_zulu_answers_extension;

static const sb_extension *const extensions[] = {&sb_contest_extension, &sb_classroom_extension,
                                                 &sb_replay_extension, &sb_zulu_extension,
                                                 &sb_zulu_answers_extension};

const sb_features sb_all_features = {calls, extensions, SB_COUNT(extensions)};

const sb_route_row sb_all_routes[] = {
    {"/api/", true, sb_api_route},         {"/events/", true, sb_events_route},
    {"/play/", true, sb_play_route},       {"/join", false, sb_join_route},
    {"/signup", false, sb_signup_route},   {"/zulu/oracle.php", false, sb_zulu_route},
    {"/oracle.php", false, sb_zulu_route}, {"/metrics", false, sb_metrics_route},
    {"", true, sb_assets_route},
};
