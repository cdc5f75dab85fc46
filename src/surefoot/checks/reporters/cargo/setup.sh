if command -v cargo >/dev/null; then
    ln -s ../report_lines.py "$CHECK_FOLDER/cargo/"
    export PATH="$CHECK_FOLDER/cargo/bin:$PATH"
fi
