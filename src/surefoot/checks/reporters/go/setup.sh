if command -v go >/dev/null; then
    ln -s ../report_lines.py "$CHECK_FOLDER/go/"
    export PATH="$CHECK_FOLDER/go/bin:$PATH"
fi
