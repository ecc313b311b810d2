#!/bin/sh
set -eu

echo 'en_US.UTF-8 UTF-8' >/etc/locale.gen
locale-gen

# Without a cache in the image, the first window of every box would wait for the fonts to be read.
fc-cache --system-only

# Chromium in a box uses neither Google's services nor extensions from its store.
rm -f /etc/chromium.d/apikeys /etc/chromium.d/extensions

# The screen's server has only Latin-1 bitmap fonts, so xterm has to draw with the image's own.
printf '%s\n' '*VT100.faceName: DejaVu Sans Mono' '*VT100.faceSize: 11' >>/etc/X11/app-defaults/XTerm

mkdir -p /opt/psbx/fake-mic
espeak-ng -v en-us -s 150 -w /opt/psbx/fake-mic/en.wav 'Hello. This is a test of the microphone. One, two, three.'
espeak-ng -v cmn-latn-pinyin -s 150 -w /opt/psbx/fake-mic/zh.wav \
    'ni3 hao3. zhe4 shi4 mai4 ke4 feng1 ce4 shi4. yi1, er4, san1.'

# `import` ignores NODE_PATH, but like `require` it looks in node_modules of every folder above the script.
modules=/usr/local/lib/vitrine/npm/node_modules
mkdir /node_modules
ln -s "$modules/playwright" "$modules/playwright-core" /usr/share/nodejs/ws /node_modules/
ln -s "$modules/playwright/cli.js" /usr/local/bin/playwright

# npm takes the nearest folder with a node_modules for the project, and would now install into / from anywhere.
config=/usr/share/nodejs/@npmcli/config/lib/index.js
sed -i "s|const hasNodeModules = await stat|const hasNodeModules = p !== '/' \&\& await stat|" "$config"
[ "$(cd /var && npm prefix --cache=/tmp/npm)" = /var ] || { echo "E: npm takes / for every project"; exit 1; }
rm -rf /tmp/npm

# Debian's Chromium goes where Playwright expects its own two builds, so that launch() needs no executablePath.
export PLAYWRIGHT_BROWSERS_PATH=/usr/local/share/playwright
builds=$(node -e '
    const { chromium } = require("playwright-core");
    console.log(chromium.executablePath());
    chromium.launch().catch(error => console.log(error.message.match(/exist at (.*)/)[1]));')
for build in $builds; do
    mkdir -p "${build%/*}"
    ln -s /usr/bin/chromium "$build"
    touch "${build%/*/*}/INSTALLATION_COMPLETE"
done
# Another Playwright that installs its browsers deletes those that no link here claims.
mkdir "$PLAYWRIGHT_BROWSERS_PATH/.links"
printf %s "$modules/playwright-core" >"$PLAYWRIGHT_BROWSERS_PATH/.links/vitrine"
rm -rf /tmp/playwright* /root/.config /root/.cache
