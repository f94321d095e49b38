# tools/spirv_tables.awk: a step of the build. From Khronos's spirv.h and extinst.opencl.std.100.grammar.json it writes
# the rows that ir/spirv/grammar.c includes:
#   ENUMERANT(name, kind, number)            a bit's number is its mask; vendors' enumerants are left out
#   BUILT_IN(name, number)
#   OPENCL_STD(name, number, "operands")     with the letters of ir/spirv/grammar.h

BEGIN {
    wanted = "^(SourceLanguage|ExecutionModel|AddressingModel|MemoryModel|ExecutionMode|StorageClass|Dim|" \
             "SamplerAddressingMode|SamplerFilterMode|ImageFormat|FPRoundingMode|LinkageType|AccessQualifier|" \
             "FunctionParameterAttribute|Decoration|BuiltIn|GroupOperation|PackedVectorFormat|" \
             "ImageOperands|FPFastMathMode|FunctionControl|MemoryAccess)$"
    first_vendor_number = 4480
    letters["IdRef"] = "i"
    letters["LiteralInteger"] = "n"
    letters["FPRoundingMode"] = "R"
}

/^typedef enum Spv/ {
    kind = substr($3, 4)
    is_bit = sub(/Shift_$/, "", kind)
    sub(/_$/, "", kind)
}

/^ *Spv[A-Za-z0-9_]* = [0-9]+,/ && kind ~ wanted {
    name = substr($1, length("Spv" kind) + 1)
    number = $3 + 0
    if (is_bit) {
        sub(/Shift$/, "", name)
        number = 2 ^ number
    }
    if ((is_bit || number < first_vendor_number) && !seen[kind, number]++) {
        printf "ENUMERANT(%s, %s, %d)\n", name, kind, number
        if (kind == "BuiltIn")
            printf "BUILT_IN(%s, %d)\n", name, number
    }
}

function finish_instruction() {
    if (instruction)
        printf "OPENCL_STD(%s, %d, \"%s\")\n", instruction, opcode, operands
    operands = ""
}

/"opname" *:/ { finish_instruction(); split($0, quoted, "\""); instruction = quoted[4] }
/"opcode" *:/ { split($0, halves, ":"); opcode = halves[2] + 0 }
/"kind" *:/ { split($0, quoted, "\""); operands = operands letters[quoted[4]] }
END { finish_instruction() }
