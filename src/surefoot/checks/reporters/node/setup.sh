if command -v node >/dev/null; then
    # In a file, as Turborepo passes on only the variables that it knows.
    printf %s "$CHECK_WORKSPACE" >"$CHECK_FOLDER/node/workspace"
    export NODE_OPTIONS="${NODE_OPTIONS:+$NODE_OPTIONS }--require \"$CHECK_FOLDER/node/preload.cjs\""
    export PATH="$CHECK_FOLDER/node/bin:$PATH"
    # These would replay an earlier run.
    export TURBO_FORCE=true NX_SKIP_NX_CACHE=true
fi
