; tests/ir/text/saved-files.ll: however an editor saved a file, it gives the same module. é
; RUN: same() { %clef opt - | cmp - <(%clef opt - < %s); }; \
; RUN:     sed 's/$/\r/' %s | same; tr '\n' '\r' < %s | same; head -c -1 %s | same; \
; RUN:     { printf '\xef\xbb\xbf'; cat %s; } | same; iconv -f UTF-8 -t UTF-16 %s | same; \
; RUN:     iconv -f UTF-8 -t LATIN1 %s | same; { cat %s; printf '\x1a\0'; } | same
; RUN: %clef opt %s | grep -x '  ret i32 7'
define i32 @f() {
  ret i32 7
}
