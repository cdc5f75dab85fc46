export PYTHONPATH="${PYTHONPATH:+$PYTHONPATH:}$CHECK_FOLDER/pytest/plugin"
export PYTEST_PLUGINS="surefoot_reporter${PYTEST_PLUGINS:+,$PYTEST_PLUGINS}"

# A Makefile often sets PYTHONPATH afresh, so the programs that lead to pytest add ours again.
for check_program in pytest python python3 coverage uv poetry pdm; do
    if command -v $check_program >/dev/null; then
        ln -s with-plugin "$CHECK_FOLDER/pytest/bin/$check_program"
    fi
done
export PATH="$CHECK_FOLDER/pytest/bin:$PATH"
