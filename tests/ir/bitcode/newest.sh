#!/bin/bash
# newest.sh: prints the version of the newest LLVM installed. Debian 12 has LLVM 22 only among its security updates.
newest=$(compgen -c llvm-as- | sort -V | tail -1)
echo "${newest#llvm-as-}"
