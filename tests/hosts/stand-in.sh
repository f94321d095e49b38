#!/bin/sh
# Stands in for clef in the tests' cases. What can be interpreted goes to $OTHER_HOST, and the rest to $NATIVE_CLEF.
case " $* " in
*" --native "* | *" --target="* | *" --gdb "*) exec "$NATIVE_CLEF" "$@" ;;
" run "* | *" -emit-llvm "* | *" -fsyntax-only "*) exec $OTHER_HOST "$@" ;;
*) exec "$NATIVE_CLEF" "$@" ;;
esac
