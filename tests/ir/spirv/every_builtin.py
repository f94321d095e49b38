"""every_builtin.py CLEF FLAGS...: prints a source that calls overloads of every builtin that has a SPIR-V lowering.

A large family is sampled. Left out are the rows whose arguments cannot be parameters (blocks, and pipes of any type,
which have cases of their own), and writing to a mipmap level and reading a clock, which spirv-val takes for a shader's.
"""

import json
import subprocess
import sys

MOST_OF_A_ROW = 40


def overloads(clef, flags):
    for row in json.loads(subprocess.check_output([clef, "builtins", "--expand", "--json", *flags])):
        found = [overload for overload in row["overloads"] if (overload["symbol"] or "").startswith("_Z")]
        if row["available"] and row["spirv"]:
            yield from found[::len(found) // MOST_OF_A_ROW | 1]


def caller(number, overload):
    types = overload["parameters"]
    if overload["name"].startswith("write_image") and len(types) == 4:
        return ""
    if overload["name"].startswith("clock_read"):
        return ""
    parameters = ", ".join(f"{type_name} a{i}" for i, type_name in enumerate(types)) or "void"
    arguments = [f"a{i}" for i in range(len(types))]
    if "clustered" in overload["name"] or overload["name"] == "sub_group_non_uniform_broadcast":
        arguments[-1] = "2"
    return f"{overload['result']} call{number}({parameters}) {{ return {overload['name']}({', '.join(arguments)}); }}"


if __name__ == "__main__":
    print("#pragma OPENCL EXTENSION cl_khr_fp16 : enable")
    for index, each in enumerate(overloads(sys.argv[1], sys.argv[2:])):
        print(caller(index, each))
