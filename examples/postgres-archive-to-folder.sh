#!/bin/sh
# Copies the archive in the database at $URL into the folder ./archive, for recover-archive.mjs.
# The argument is your schema, if it is not baton_archive.
set -eu
schema=${1:-baton_archive} top=archive prefix=
mkdir -p archive
id=$(psql "$URL" -Atc "SELECT (to_json(f)->>'marker')::json->'key'->>'id' FROM $schema.format f")
if [ -n "$id" ]; then
  psql "$URL" -Atc "SELECT marker FROM $schema.format" >archive/baton-archive.json
  top=archive/encrypted-$id prefix=encrypted_
fi
for kind in pieces states; do
  psql "$URL" -At -F ' ' -v FETCH_COUNT=20 \
    -c "SELECT name, translate(encode(bytes, 'base64'), E'\n', '') FROM $schema.$prefix$kind" |
    while read -r name bytes; do
      folder=$top/$kind/$(printf %.1s "$name")
      mkdir -p "$folder" && printf %s "$bytes" | base64 -d >"$folder/$name"
    done
done
