"""LearnLib 0.18.0 on the corpus's protocol models, with shortest counterexamples.

A query is a reset whose word is no prefix of an earlier query's.
"""
from typing import NamedTuple, Optional


class Peers(NamedTuple):
    best: int  # the fewest queries of its learners
    symbols: int  # that learner's
    lsharp: int
    ttt: Optional[int] = None


# The constants of `hunch` were chosen on these,
TUNED = {
    "bank_edentifier_new": Peers(190, 875, 190),
    "ble_nrf52832": Peers(83, 293, 83, 136),
    "mqtt_activemq": Peers(313, 1871, 313),
    "ssh_dropbear": Peers(533, 2989, 539),
    "tcp_windows_server": Peers(1639, 14309, 1775, 2733),
    "tls_nss_server": Peers(74, 292, 76, 121),
}
# and not on these.
HELD_OUT = {
    "bank_mastercard": Peers(112, 379, 159),
    "ble_cyw43455": Peers(268, 1223, 268, 418),
    "ssh_bitvise": Peers(1790, 17048, 2335),
    "ssh_openssh_table": Peers(1388, 8405, 1676),
    "tcp_bsd_server": Peers(2438, 23552, 2554, 3503),
    "tls_jsse_server": Peers(86, 374, 86),
    "tls_openssl_server_nostart": Peers(78, 304, 95),
}
PROTOCOLS = {**TUNED, **HELD_OUT}

# With no equivalence queries: resets plus symbols until the hypothesis is first right, as the
# median of nine seeds. The learner is L#, with the random tests of Moerman's hybrid-ADS generator,
# which was the best of seven pairings of ADT, L# or TTT with those tests or random Wp.
COST_UNTIL_RIGHT = {
    "bank_edentifier_new": 9_600,
    "bank_mastercard": 938,
    "ble_cyw43455": 2_281,
    "ble_nrf52832": 656,
    "mqtt_activemq": 5_809,
    "ssh_bitvise": 774_986,
    "ssh_dropbear": 9_613,
    "ssh_openssh_table": 1_401_652,
    "tcp_bsd_server": 228_441,
    "tcp_windows_server": 310_325,
    "tls_jsse_server": 2_655,
    "tls_nss_server": 2_633,
    "tls_openssl_server_nostart": 1_854,
}
