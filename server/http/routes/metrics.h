/* The totals of `server.status`, in Prometheus's text format. */
#pragma once

#include "server/http/exchange.h"

/* /metrics */
sb_route sb_metrics_route;
