"""Limits that are tried, on both sides, by a test of their own topic."""
TESTED_ELSEWHERE = {
    "hold-seconds": ("test_resume.py", "test_a_silent_player_can_be_taken_over"),
    "silence-seconds": ("test_server_peers.py", "test_peers_that_vanish_are_dropped"),
    "http-memory": ("test_server_peers.py", "test_the_oldest_give_way_when_http_memory_is_full"),
    "SB_MAX_ORGANISER_BODY": ("test_server_peers.py", "test_the_organisers_body_has_a_cap"),
    "SB_MAX_PAGE_ROWS": ("test_lab.py", "test_the_tables_stop_at_their_limits"),
    "SB_MAX_PAGE_COLUMNS": ("test_lab.py", "test_the_tables_stop_at_their_limits"),
}
