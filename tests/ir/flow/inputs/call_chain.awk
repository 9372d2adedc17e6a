# A kernel and a chain of `count` functions. Each calls the next `calls` times, under an if if `ifs`.
BEGIN {
    for (i = 0; i < count; i++) {
        printf "func.func @f%d(%%c: i1) {\n%s", i, ifs ? "scf.if %c {\n" : ""
        for (j = 0; j < calls && i + 1 < count; j++)
            printf "func.call @f%d(%%c) : (i1) -> ()\n", i + 1
        printf "gpu.barrier\n%sreturn\n}\n", ifs ? "}\n" : ""
    }
    print "func.func @kernel() attributes {kp.kernel} {\n%c = arith.constant true"
    print "func.call @f0(%c) : (i1) -> ()\nreturn\n}"
}
