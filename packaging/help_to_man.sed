# Turns the lists of `clef --help` into sections of the man page.
1,/^$/d
/^$/d
s/\\/\\e/g
s/^([A-Z].*):$/.SS \1/
s/^ {32}/\\\&/
s/^  (.{29}) ([^ ].*)/.TP\n\\fB\1\\fR\n\\\&\2/
s/^  (.*)/.TP\n\\fB\1\\fR/
s/ +\\fR/\\fR/
s/-/\\-/g
