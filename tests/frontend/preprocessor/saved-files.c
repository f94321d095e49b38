// tests/frontend/preprocessor/saved-files.c: however an editor saved a file, it gives the same tokens.
// RUN: printf '#define SUM 1 + \\\n 2 // é\nSUM "é😀" __LINE__\n' > %t.c && %clef -E -P %t.c > %t.clean
// RUN: grep -q '1 + 2 "é😀" 3' %t.clean
// RUN: sed 's/$/\r/' %t.c | %clef -E -P -x c - | cmp - %t.clean
// RUN: tr '\n' '\r' < %t.c | %clef -E -P -x c - | cmp - %t.clean
// RUN: { printf '\xef\xbb\xbf'; cat %t.c; } | %clef -E -P -x c - | cmp - %t.clean
// RUN: { printf '\xff\xfe'; iconv -f UTF-8 -t UTF-16LE %t.c; } | %clef -E -P -x c - | cmp - %t.clean
// RUN: { printf '\xfe\xff'; iconv -f UTF-8 -t UTF-16BE %t.c; } | %clef -E -P -x c - | cmp - %t.clean
// Half a surrogate pair becomes U+FFFD, and an odd last byte is dropped.
// RUN: printf '\xff\xfe"\0\x00\xd8a\0\x00\xdc"\0/\0/\0\x00\xd8x' | %clef -E -P -x c - | grep -Fx $'"\xef\xbf\xbda\xef\xbf\xbd"'
// RUN: LC_ALL=C sed 's|// .*|// \xe9|' %t.c | %clef -E -P -Werror -x c - | cmp - %t.clean
// RUN: head -c -1 %t.c | %clef -E -P -Werror -x c - | cmp - %t.clean
// RUN: { cat %t.c; printf '\x1a\0'; } | %clef -E -P -Werror -x c - | cmp - %t.clean
// RUN: sed 's/\\$/\\  /' %t.c | %clef -E -P -x c - 2> %t.log | cmp - %t.clean && grep -q 'space after the backslash' %t.log
// RUN: printf 'a\0b' | %clef -E -x c - 2>&1 | grep 'NUL byte is ignored'
// RUN: printf '#if L\x27\xe9\x27\n#endif' | not %clef -E -x c - 2>&1 | grep 'must be UTF-8'
// A large file is mapped, unless it has to be converted.
// RUN: { seq 50000 | sed 's|^|// |'; printf '__LINE__'; } > %t.large.c && %clef -E -P %t.large.c | grep -x 50001
// RUN: sed -i 's/$/\r/' %t.large.c && %clef -E -P %t.large.c | grep -x 50001
