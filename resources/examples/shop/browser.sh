#!/bin/bash
# Drives the shop in Chromium with a real mouse and keyboard. The page reports its state in the window's title.
set -eu

url=http://localhost:8000/

# Prints the title once it matches. "xdotool search --sync" would fail whenever a window closes as it looks.
await_title() {
    until xdotool getactivewindow getwindowname 2>/dev/null | grep -E "^Windowsill: $1"; do sleep 0.1; done
}

case $1 in
start)
    until curl --silent --output /dev/null "$url"; do sleep 0.1; done
    exec chromium --kiosk "$url"
    ;;
loaded)
    await_title ""
    ;;
reload)
    xdotool key ctrl+shift+r
    await_title "your cart"
    ;;
coupon)
    xdotool mousemove 1020 303 click 1 key ctrl+a type --delay 90 "$2"
    xdotool key Return
    title=$(await_title "$2 (applied|refused)")
    title=${title% - Chromium}
    echo "${title#Windowsill: }"
    [[ $title == *applied* ]]
    ;;
*)
    echo "Usage: browser.sh start | loaded | reload | coupon CODE" >&2
    exit 2
    ;;
esac
