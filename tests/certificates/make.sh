#!/usr/bin/env bash
# Writes the certificates of the TLS tests. The authorities' keys are thrown away; every server uses server.key.
set -euo pipefail
out=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d) && trap 'rm -r "$work"' EXIT && cd "$work"
printf '%s\n' '[ca]' default_ca=own '[own]' database=index new_certs_dir=. rand_serial=yes default_md=sha256 \
  unique_subject=no policy=any '[any]' commonName=supplied > config
touch index
for key in ca other server; do openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out $key.key; done

# NAME KEY LAST_YEAR EXTENSIONS SIGNER...
issue() {
  openssl req -new -key "$2.key" -subj "/CN=pagelens test $1" -out request
  openssl ca -batch -notext -config config -in request -startdate 20200101000000Z -enddate "${3}0101000000Z" \
    -extfile <(printf "$4") -out "$out/$1.pem" "${@:5}" 2> /dev/null
}
authority='basicConstraints=critical,CA:true\n'
here='subjectAltName=DNS:localhost,DNS:*.shop.test,IP:127.0.0.1\n'
for name in ca other; do issue $name $name 2120 "$authority" -selfsign -keyfile $name.key; done
issue good server 2120 "$here" -cert "$out/ca.pem" -keyfile ca.key
issue expired server 2021 "$here" -cert "$out/ca.pem" -keyfile ca.key
issue misnamed server 2120 'subjectAltName=DNS:else.test\n' -cert "$out/ca.pem" -keyfile ca.key
issue foreign server 2120 "$here" -cert "$out/other.pem" -keyfile other.key
issue self server 2120 "$authority$here" -selfsign -keyfile server.key
issue self-expired server 2021 "$authority$here" -selfsign -keyfile server.key
issue self-misnamed server 2120 "${authority}subjectAltName=DNS:else.test\n" -selfsign -keyfile server.key
cp server.key "$out"
