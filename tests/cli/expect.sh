# shellcheck shell=bash
# Checks of a command's exit status and output, and set-up, for the scripts of this folder.

# expect STATUS TEXT COMMAND...: the command exits so, and prints TEXT on either stream.
expect() {
    local want=$1 text=$2 output status=0
    shift 2
    output=$("$@" 2>&1) || status=$?
    echo "exit status $status: $output"
    [[ $status == "$want" && $output == *"$text"* ]]
}

# same TEXT COMMAND...: the command succeeds, and its standard output is exactly TEXT.
same() {
    local want=$1 output
    shift
    output=$("$@") && diff <(echo "$want") <(echo "$output")
}

# json EXPRESSION COMMAND...: the Python expression is true of the command's output, `j`.
json() {
    local expression=$1
    shift
    "$@" >output.json && cat output.json &&
        /usr/bin/python3 -c "import json, sys; j = json.load(sys.stdin); sys.exit(not ($expression))" <output.json
}

# add_fixtures FOLDER ROLE...: copies tests/plugins/fixture.c's plugin there under each name.
add_fixtures() {
    local folder=$1 role
    shift
    mkdir -p "$folder"
    for role; do
        cp "$KP_BUILD/tests/plugins/.libs/fixture.so" "$folder/$role.so"
    done
}

# Writes two.mlir, with the kernels "f<float, 4>" and "second".
write_kernels() {
    cat >two.mlir <<'END'
func.func @"f<float, 4>"(%out: !llvm.ptr<1> {kp.name = "out", kp.type = "i32"}, %n: i32 {kp.name = "n", kp.type = "i32"}) attributes {kp.kernel} {
  %a = arith.addi %n, %n : i32
  %b = arith.addi %n, %n : i32
  %c = arith.muli %a, %b : i32
  llvm.store %c, %out : i32, !llvm.ptr<1>
  func.return
}
func.func @second(%out: !llvm.ptr<1>) attributes {kp.kernel} {
  %one = arith.constant 1 : i32
  llvm.store %one, %out : i32, !llvm.ptr<1>
  func.return
}
END
}
