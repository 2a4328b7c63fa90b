#!/usr/bin/env bash
# The main job from start to end: demo.sh BUILD_FOLDER. It leaves its files in BUILD_FOLDER/demo.
set -euo pipefail
build=$(cd "$1" && pwd)
PATH=$build/client:$build/server:$PATH
unset "${!SIBYL_@}"
rm -rf "$build/demo" && mkdir "$build/demo" && cd "$build/demo"

show() {
    printf '\n$ %s\n' "$*"
    "$@"
}

# value KEY: that key's value in the one line of JSON on standard input.
value() {
    grep -oE "\"$1\": *\"?[^\",}]+" | head -n 1 | sed -E 's/^[^:]*: *"?//'
}

# counted NAME TYPE: the three counts of one type of query, which must be equal.
counted() {
    local logged client server
    logged=$(grep -c "\"type\": \"$2\"" "$1.jsonl")
    client=$(awk -v type="$2" '$1 == type { print $2 }' "$1.txt")
    server=$(sibyl status "$1" --json | value "$2")
    printf '  %-12s %9s %9s %9s\n' "$2" "$logged" "$client" "$server"
    [[ $logged == "$client" && $client == "$server" ]]
}

# learn NAME ALGORITHM
learn() {
    show sibyl learn "$1" --algorithm "$2" --log "$1.jsonl" --out "$1.dot" | tee "$1.txt"
    printf '\nThe end of the log:\n'
    tail -n 3 "$1.jsonl" | sed -E 's/([01]{32})[01]+/\1.../; s/^/  /'
    printf '\n  %-12s %9s %9s %9s\n' queries 'log lines' client server
    counted "$1" membership
    counted "$1" equivalence
}

echo '$ sibyld --data data --listen 127.0.0.1:0 --http 127.0.0.1:0 &'
sibyld --data data --listen 127.0.0.1:0 --http 127.0.0.1:0 &
server=$!
trap 'kill "$server" && wait "$server"' EXIT
until [[ -f data/server.json ]]; do
    kill -0 "$server"
    sleep 0.05
done

SIBYL_SERVER=$(value listen <data/server.json)
SIBYL_TOKEN=$(<data/organiser.token)
export SIBYL_SERVER SIBYL_TOKEN
show sibyl target add circuit obdd:n=100,m=1000
show sibyl target add maze dfa:n=100,k=5

printf '\n$ sibyl team add students --json    # the rest runs with its token\n'
SIBYL_TOKEN=$(sibyl team add students --json | value token)
learn circuit qlearn
learn maze kv

printf '\nThe counts agree. The logs and the learned models are in %s.\n' "$PWD"
