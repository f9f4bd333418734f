# Sourced by the checks: a scratch folder, Debian packages, and one server at a time.

scratch=$(mktemp -d)
launcher=
trap '[ -z "$launcher" ] || kill "$launcher" 2>/dev/null || true; rm -rf "$scratch"' EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

need_packages() {
    local package missing=() sudo=()
    for package in "$@"; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# The README shows its commands, and nothing else, as indented lines.
readme_commands() {
    sed -n '/^```/,/^```/d; s/^    //p' README.md
}

free_port() {
    python3 - <<'PYTHON'
import socket

with socket.create_server(("127.0.0.1", 0)) as server:
    print(server.getsockname()[1])
PYTHON
}

# start_server PORT COMMAND...: wait until it says it is listening, then until it greets a client.
start_server() {
    local port=$1 log=$scratch/server.log
    shift
    : >"$log"
    MUSH_WIZARD_PASSWORD=only-for-this-check "$@" >"$log" 2>&1 &
    launcher=$!
    for _ in $(seq 300); do
        if grep -q listening "$log"; then
            read -r -t 10 _ <"/dev/tcp/127.0.0.1/$port" || fail "no greeting on port $port"
            return
        fi
        kill -0 "$launcher" 2>/dev/null || break
        sleep 0.2
    done
    cat "$log" >&2
    fail "the server never said it was listening"
}

# stop_server [PID]: SIGTERM must end it cleanly. PID is the server's, if a launcher wraps it.
stop_server() {
    kill -TERM "${1:-$launcher}"
    if ! timeout 30 tail --pid="$launcher" --sleep-interval=0.1 -f /dev/null; then
        kill -KILL "${1:-$launcher}"
        fail "the server ignored SIGTERM"
    fi
    wait "$launcher" || fail "the server exited with status $?: $(cat "$scratch/server.log")"
    launcher=
}
