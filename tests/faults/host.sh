#!/bin/bash
# Runs host.c in Turkish, which has a decimal comma and its own capital for i.
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
localedef -i tr_TR -f ISO-8859-9 "$folder/tr_TR" >&2
LOCPATH=$folder KP_TEST_LOCALE=tr_TR "$KP_BUILD/tests/faults/host"
