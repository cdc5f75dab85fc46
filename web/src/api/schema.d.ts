// Made by `npm run types`.
export interface paths {
    "/api/conversations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Listings
         * @description Newest first. `search` looks in messages, answers and the names of attachments.
         */
        get: operations["listings_api_conversations_get"];
        put?: never;
        /** Start */
        post: operations["start_api_conversations_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send */
        post: operations["send_api_conversations__id__messages_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Result */
        get: operations["result_api_conversations__id__get"];
        put?: never;
        post?: never;
        /**
         * Delete
         * @description Stop it and erase it, with its workspace if the server made that.
         */
        delete: operations["delete_api_conversations__id__delete"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/fork": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Fork At
         * @description Copy it up to an event. The copy does nothing until it gets a message or an answer.
         */
        post: operations["fork_at_api_conversations__id__fork_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/workspace": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Workspace */
        get: operations["workspace_api_conversations__id__workspace_get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/inbox": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Inbox
         * @description What was sent while a run was busy. It enters the log at that run's next step.
         */
        get: operations["inbox_api_conversations__id__inbox_get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/cards/{card}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Answer
         * @description Answer with an option's number or text or, for a choice, any words.
         */
        post: operations["answer_api_conversations__id__cards__card__post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Resume
         * @description Take over what a dead process left. With no id, of the newest unfinished conversation of
         *     `cwd` or, with neither, of the workspaces that the server made.
         */
        post: operations["resume_api_resume_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/cancel/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel
         * @description Stop a conversation, or one run with its children.
         */
        post: operations["cancel_api_cancel__id__post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/log/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Log
         * @description The events of a conversation or of one run.
         */
        get: operations["log_api_log__id__get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Events
         * @description The log as it grows (`entry`, with its position as the id), and `live` signals between.
         */
        get: operations["events_api_conversations__id__events_get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/attachments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Upload
         * @description Read a file and keep it for a message. `problem` says why it could not be read.
         */
        post: operations["upload_api_attachments_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/extract": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Extract Text
         * @description The text that a model would get. Nothing is kept.
         */
        post: operations["extract_text_api_extract_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/extract/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Extract Events
         * @description The same, after an event for each page that OCR starts on.
         */
        post: operations["extract_events_api_extract_events_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/artifacts/{path}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Artifact
         * @description A file that the conversation wrote, as a download under its own name.
         */
        get: operations["artifact_api_conversations__id__artifacts__path__get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/environment": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Environment
         * @description The variables that decide how this server works, stored models included, with no secret.
         */
        get: operations["environment_api_environment_get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/config": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Config */
        get: operations["config_api_config_get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Configure */
        patch: operations["configure_api_config_patch"];
        trace?: never;
    };
    "/api/model": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Model */
        get: operations["model_api_model_get"];
        /** Choose Model */
        put: operations["choose_model_api_model_put"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/model/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Test Model
         * @description Ask the model for a word, and store nothing. `problem` says why it gave none.
         */
        post: operations["test_model_api_model_test_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/agents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Agents */
        get: operations["agents_api_agents_get"];
        put?: never;
        /**
         * Import Settings
         * @description Take the agents' settings from a YAML file, all or nothing. Returns the agents it names.
         */
        post: operations["import_settings_api_agents_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/agents/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Agent */
        get: operations["agent_api_agents__name__get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Tune
         * @description Set `temperature`, `max_tokens` or `prompt`, or unset one with null.
         */
        patch: operations["tune_api_agents__name__patch"];
        trace?: never;
    };
    "/api/conversations/{id}/verifications/{path}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Verification
         * @description The figures and quotations of a file that the conversation wrote, with their sources.
         */
        get: operations["verification_api_conversations__id__verifications__path__get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/pages/{path}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Pages
         * @description The pages or slides of a docx, pptx, xlsx or pdf file that the conversation wrote.
         */
        get: operations["pages_api_conversations__id__pages__path__get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/page-pictures/{path}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Page Picture
         * @description One of those pages, counted from 1.
         */
        get: operations["page_picture_api_conversations__id__page_pictures__path__get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/contents/{path}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Content
         * @description The text, tables, charts and pictures of such a file, as HTML and without its layout.
         */
        get: operations["content_api_conversations__id__contents__path__get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/games": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * New Game
         * @description Start the writer, in a conversation of its own.
         */
        post: operations["new_game_api_games_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/games/change": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Change Game
         * @description Start the writer on a game where it lies, in a conversation of its own.
         */
        post: operations["change_game_api_games_change_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/game": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Standalone Game
         * @description The conversation's game as one HTML text that loads nothing, for a frame or a download.
         */
        get: operations["standalone_game_api_conversations__id__game_get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/game/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Game Status
         * @description The game's verdict, and whether it is about the files as they are now.
         */
        get: operations["game_status_api_conversations__id__game_status_get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/game/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check Game Again
         * @description Run every gate on the game as it is now, with those that the writer was held to.
         */
        post: operations["check_game_again_api_conversations__id__game_check_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/game/screenshots/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Game Screenshot
         * @description A picture in the game's `verdict-shots/`.
         */
        get: operations["game_screenshot_api_conversations__id__game_screenshots__name__get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/games/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check Game
         * @description Play a game and run every gate. The verdict and screenshots are left in its folder.
         */
        post: operations["check_game_api_games_check_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/resources": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Apply Manifest
         * @description Take all of a manifest, or none. Its relative paths start from `folder`, on the server.
         */
        post: operations["apply_manifest_api_resources_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/resources/{kind}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Resources
         * @description As a manifest would have them, with secrets masked.
         */
        get: operations["list_resources_api_resources__kind__get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/resources/{kind}/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Delete Resource */
        delete: operations["delete_resource_api_resources__kind___name__delete"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/stores/{store}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Store Entries */
        get: operations["store_entries_api_stores__store__get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/stores/{store}/prune": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Prune Store
         * @description Apply the retention of the WorkflowStore that has its name.
         */
        post: operations["prune_store_api_stores__store__prune_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/stores/{store}/entry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Store Get */
        get: operations["store_get_api_stores__store__entry_get"];
        /**
         * Store Put
         * @description The body is the value, in JSON.
         */
        put: operations["store_put_api_stores__store__entry_put"];
        post?: never;
        /** Store Delete */
        delete: operations["store_delete_api_stores__store__entry_delete"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tasks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Tasks
         * @description Newest first. With no project, of all.
         */
        get: operations["list_tasks_api_tasks_get"];
        put?: never;
        /** Create Task */
        post: operations["create_task_api_tasks_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tasks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** View Task */
        get: operations["view_task_api_tasks__id__get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tasks/{id}/log": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Task Log
         * @description To follow it, ask again whenever `/conversations/{id}/events` sends an entry.
         */
        get: operations["task_log_api_tasks__id__log_get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tasks/{id}/pause": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Pause Task
         * @description Steps at work are ended. A resume treats them as it does after a crash.
         */
        post: operations["pause_task_api_tasks__id__pause_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tasks/{id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Resume Task
         * @description Also starts a task that was only created.
         *
         *     If the task has runs whose outcome is `unknown`, say what to do with them, or it is refused.
         *     Those named by `skip_run` are skipped either way.
         */
        post: operations["resume_task_api_tasks__id__resume_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tasks/{id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Retry Task
         * @description Go on from the steps that failed. Those that have finished do not run again.
         */
        post: operations["retry_task_api_tasks__id__retry_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tasks/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Cancel Task */
        post: operations["cancel_task_api_tasks__id__cancel_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/items/{id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Retry Item
         * @description Run an item's steps of the last cycle again or, with `failed`, go on from those that failed.
         *
         *     No other item runs. Its task must not be at work.
         */
        post: operations["retry_item_api_items__id__retry_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/models": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Models
         * @description The agents, and `no-agent` for the light model by itself.
         */
        get: operations["list_models_v1_models_get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/models/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Listed Model */
        get: operations["listed_model_v1_models__name__get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/chat/completions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Complete
         * @description Talk to the agent that `model` names. Hanging up cancels its work.
         */
        post: operations["complete_v1_chat_completions_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/ag-ui/{agent}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Run Agent
         * @description Talk to an agent in AG-UI's events. Hanging up cancels its work.
         */
        post: operations["run_agent_ag_ui__agent__post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/files/{id}/{signature}/{path}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Linked Artifact
         * @description A file that a chat app was given a link to. The signature stands for the token.
         */
        get: operations["linked_artifact_files__id___signature___path__get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Metrics
         * @description For Prometheus. Gauges cover the database, and the rest this process.
         */
        get: operations["metrics_metrics_get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Healthz */
        get: operations["healthz_healthz_get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** AgentView */
        AgentView: {
            /** Name */
            name: string;
            /** Description */
            description: string;
            /** Model */
            model: string | null;
            /** Tools */
            tools: string[];
            /** Max Turns */
            max_turns: number;
            /** Temperature */
            temperature: number | null;
            /** Max Tokens */
            max_tokens: number | null;
            /** Prompt */
            prompt: string;
            /** Edited */
            edited: boolean;
        };
        /** Answered */
        Answered: {
            /** Card */
            card: string;
            /** Answer */
            answer: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "answered";
        };
        /**
         * Applied
         * @description With any error, nothing has changed.
         */
        Applied: {
            /** Changes */
            changes: components["schemas"]["ResourceChange"][];
            /** Warnings */
            warnings: components["schemas"]["Diagnostic"][];
            /** Errors */
            errors: components["schemas"]["Diagnostic"][];
            /** Version */
            version: number;
        };
        /**
         * Approval
         * @description An open card. Answer it as any conversation's.
         */
        Approval: {
            /** Card */
            card: string;
            /** Title */
            title: string;
        };
        /** Artifact */
        Artifact: {
            /** Path */
            path: string;
            /** Run */
            run: string;
            /**
             * Versions
             * @default []
             */
            versions: string[];
        };
        /**
         * Asked
         * @description A card for a person. Its call waits for the answer, or for their next message.
         */
        Asked: {
            /** Card */
            card: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "choice" | "approval";
            /** Title */
            title: string;
            /** Options */
            options: string[];
            /** Call */
            call: string;
            /**
             * Formats
             * @default []
             */
            formats: (("docx" | "pptx" | "xlsx" | "pdf" | "html" | "md") | null)[];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "asked";
        };
        /** Attachment */
        Attachment: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Text */
            text?: string | null;
            /**
             * Chars
             * @default 0
             */
            chars: number;
            /** Problem */
            problem?: string | null;
            /** Layout */
            layout?: string | null;
            /** Scan */
            scan?: string | null;
            /**
             * Pictures
             * @default []
             */
            pictures: string[];
            /**
             * Members
             * @default []
             */
            members: components["schemas"]["Attachment"][];
            /** Original */
            original?: string | null;
            /**
             * Is Template
             * @default false
             */
            is_template: boolean;
        };
        /**
         * Began
         * @description A tool that is not safe to repeat is about to run.
         */
        Began: {
            /** Call */
            call: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "began";
        };
        /** Body_answer_api_conversations__id__cards__card__post */
        Body_answer_api_conversations__id__cards__card__post: {
            /** Answer */
            answer: string;
        };
        /**
         * Briefed
         * @description The guarantees have acted on the oldest input that they had not seen.
         */
        Briefed: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "briefed";
        };
        /** Call */
        Call: {
            /** Name */
            name: string;
            /** Arguments */
            arguments: string;
            /** Id */
            id?: string;
            /** Opaque */
            opaque?: {
                [key: string]: unknown;
            };
        };
        /**
         * Called
         * @description The harness made a call in the model's place.
         */
        Called: {
            call: components["schemas"]["Call"];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "called";
        };
        /** Card */
        Card: {
            /** Id */
            id: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "progress" | "choice" | "approval";
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "waiting" | "done" | "failed" | "cancelled";
            /** Title */
            title: string;
            /**
             * Options
             * @default []
             */
            options: string[];
            /**
             * Formats
             * @default []
             */
            formats: (("docx" | "pptx" | "xlsx" | "pdf" | "html" | "md") | null)[];
        };
        /** Claim */
        Claim: {
            /** Text */
            text: string;
            /** Context */
            context: string;
            /**
             * Status
             * @enum {string}
             */
            status: "quoted" | "computed" | "unsupported";
            /** Source */
            source: string | null;
            /** Reason */
            reason: string | null;
            /** Start */
            start: number;
        };
        /** Climbed */
        Climbed: {
            /** Guarantee */
            guarantee: string;
            /** Subject */
            subject: string;
            /**
             * Rung
             * @enum {string}
             */
            rung: "remind" | "force" | "do" | "fail";
            /** Reason */
            reason: string;
            /** Tool */
            tool?: string | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "climbed";
        };
        /**
         * Compacted
         * @description From here on, a summary stands for the older history.
         */
        Compacted: {
            /** Summary */
            summary: string;
            /** Kept */
            kept: number | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "compacted";
        };
        /**
         * Consulted
         * @description The model answered a question of the harness's, apart from the history.
         */
        Consulted: {
            /** Subject */
            subject: string;
            reply: components["schemas"]["Reply"];
            /**
             * Seconds
             * @default 0
             */
            seconds: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "consulted";
        };
        /** Content */
        Content: {
            /** Parts */
            parts: components["schemas"]["ContentPart"][];
            /** Css */
            css: string;
            /** Cut */
            cut: boolean;
        };
        /** ContentPart */
        ContentPart: {
            /** Label */
            label: string;
            /** Html */
            html: string;
        };
        /** Delegated */
        Delegated: {
            /** Child */
            child: string;
            /** Agent */
            agent: string;
            /** Title */
            title: string;
            request: components["schemas"]["Requested"];
            /** Background */
            background: boolean;
            /** Call */
            call?: string | null;
            /** Labels */
            labels?: {
                [key: string]: string;
            };
            /** Continues */
            continues?: string | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "delegated";
        };
        /**
         * Delta
         * @description The next piece of a reply's text.
         */
        Delta: {
            /** Text */
            text: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "delta";
        };
        /** Diagnostic */
        Diagnostic: {
            /** File */
            file: string | null;
            /** Line */
            line: number | null;
            /** Resource */
            resource: string | null;
            /** Field Path */
            field_path: string;
            /** Code */
            code: string;
            /** Message */
            message: string;
            /** Fix */
            fix: string;
        };
        /** Ended */
        Ended: {
            /**
             * Status
             * @enum {string}
             */
            status: "completed" | "failed" | "cancelled";
            /**
             * Answer
             * @default
             */
            answer: string;
            /** Reason */
            reason?: string | null;
            /** Breaker */
            breaker?: ("turns" | "tokens" | "cost" | "time" | "no_progress" | "no_reply" | "window") | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "ended";
        };
        /**
         * Entry
         * @description An event, and its place in the conversation.
         */
        Entry: {
            /** Position */
            position: number;
            /** Run */
            run: string;
            /** Seq */
            seq: number;
            /** At */
            at: number;
            /** Event */
            event: components["schemas"]["Requested"] | components["schemas"]["Answered"] | components["schemas"]["Returned"] | components["schemas"]["Started"] | components["schemas"]["Extracted"] | components["schemas"]["Briefed"] | components["schemas"]["Told"] | components["schemas"]["Replied"] | components["schemas"]["Consulted"] | components["schemas"]["Said"] | components["schemas"]["Called"] | components["schemas"]["Began"] | components["schemas"]["Wrote"] | components["schemas"]["Resulted"] | components["schemas"]["Asked"] | components["schemas"]["Delegated"] | components["schemas"]["Noted"] | components["schemas"]["Warned"] | components["schemas"]["Climbed"] | components["schemas"]["Compacted"] | components["schemas"]["FellBack"] | components["schemas"]["Spent"] | components["schemas"]["Halted"] | components["schemas"]["Ended"];
            /**
             * Type
             * @default entry
             * @constant
             */
            type: "entry";
        };
        /** Environment */
        Environment: {
            /** Host */
            host: string;
            /** Prefix */
            prefix: string;
            /** Variables */
            variables: {
                [key: string]: string;
            };
        };
        /**
         * Extracted
         * @description The attachments of the request that is being briefed, now that OCR has read their scans.
         */
        Extracted: {
            /** Attachments */
            attachments: components["schemas"]["Attachment"][];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "extracted";
        };
        /** Extraction */
        Extraction: {
            /** Text */
            text: string;
            /**
             * Type
             * @enum {string}
             */
            type: "text" | "unreadable";
        };
        /**
         * FellBack
         * @description The model was down or out of quota, so the fallback model takes the rest of this run.
         */
        FellBack: {
            /** Model */
            model: string;
            /** Fallback */
            fallback: string;
            /** Reason */
            reason: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "fell_back";
        };
        /** Fork */
        Fork: {
            /** Conversation */
            conversation: string;
            /** Workspace */
            workspace: string;
            /** Shared */
            shared: boolean;
        };
        /** ForkPoint */
        ForkPoint: {
            /**
             * At
             * @description The position of the last event to keep. Default: the latest.
             */
            at?: number | null;
            /**
             * Workspace
             * @description Default: a copy of the original's if the server made that, and else the same folder.
             */
            workspace?: string | null;
        };
        /** GameChange */
        GameChange: {
            /**
             * Require
             * @description Gates that may not be skipped, beside those that the spec needs.
             * @default []
             */
            require: ("couplings" | "economy")[];
            /**
             * Max Turns
             * @default 60
             */
            max_turns: number;
            /** Max Total Tokens */
            max_total_tokens?: number | null;
            /** Max Cost Usd */
            max_cost_usd?: number | null;
            /** Max Seconds */
            max_seconds?: number | null;
            /** Message */
            message: string;
            /**
             * Folder
             * Format: path
             * @description An absolute path on the server, which holds game.json.
             */
            folder: string;
        };
        /** GameFolder */
        GameFolder: {
            /** Folder */
            folder: string;
        };
        /** GameStatus */
        GameStatus: {
            /**
             * Version
             * @description A hash of the files as they are now.
             */
            version: string;
            /**
             * Outcome
             * @description `changed`: the verdict is about other files. `unversioned`: it does not say which it saw.
             *     `unchecked`: there is none that can be read.
             * @enum {string}
             */
            outcome: "passed" | "failed" | "changed" | "unversioned" | "unchecked";
            /** @description Only one that is about these files. */
            verdict?: components["schemas"]["Verdict"] | null;
        };
        /** Gate */
        Gate: {
            /** Name */
            name: string;
            /**
             * Layer
             * @enum {string}
             */
            layer: "static" | "play" | "rich";
            /**
             * Status
             * @enum {string}
             */
            status: "pass" | "fail" | "skipped";
            /** Evidence */
            evidence: string;
        };
        /**
         * Halted
         * @description The model gets no more turns. The guarantees may still finish the job.
         */
        Halted: {
            /**
             * Breaker
             * @enum {string}
             */
            breaker: "turns" | "tokens" | "cost" | "time" | "no_progress" | "no_reply" | "window";
            /** Reason */
            reason: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "halted";
        };
        /**
         * Inbox
         * @description Messages and answers that are stored, but were not yet in the log at position `after`.
         */
        Inbox: {
            /** After */
            after: number;
            /** Events */
            events: (components["schemas"]["Requested"] | components["schemas"]["Answered"])[];
        };
        /** ItemView */
        ItemView: {
            /** Id */
            id: string;
            /** Path */
            path: string;
            /** Status */
            status: string;
            /** Reason */
            reason: string | null;
        };
        JsonValue: unknown;
        /** ListedModel */
        ListedModel: {
            /** Id */
            id: string;
            /**
             * Object
             * @default model
             * @constant
             */
            object: "model";
            /**
             * Created
             * @default 0
             */
            created: number;
            /**
             * Owned By
             * @default surefoot
             */
            owned_by: string;
        };
        /** Listing */
        Listing: {
            /** Id */
            id: string;
            /** Title */
            title: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "waiting" | "completed" | "failed" | "cancelled";
            /** Updated At */
            updated_at: number;
        };
        /** Live */
        Live: {
            /** Run */
            run: string;
            /** Signal */
            signal: components["schemas"]["Delta"] | components["schemas"]["Retry"] | components["schemas"]["Progress"];
            /** Seq */
            seq: number;
            /**
             * Type
             * @default live
             * @constant
             */
            type: "live";
        };
        /**
         * LogPiece
         * @description `run` and `step` are null for the task's own notes. Output may end within a line.
         */
        LogPiece: {
            /** Position */
            position: number;
            /** At */
            at: number;
            /** Run */
            run: string | null;
            /** Step */
            step: string | null;
            /**
             * Stream
             * @enum {string}
             */
            stream: "stdout" | "stderr" | "note";
            /** Text */
            text: string;
        };
        /** Message */
        Message: {
            /**
             * Text
             * @default
             */
            text: string;
            /**
             * Attachments
             * @default []
             */
            attachments: string[];
            /**
             * Templates
             * @default []
             */
            templates: string[];
            /**
             * Formats
             * @default []
             */
            formats: ("docx" | "pptx" | "xlsx" | "pdf" | "html" | "md")[];
            /** Workspace */
            workspace?: string | null;
            /** Agent */
            agent?: string | null;
            /**
             * Must Pass
             * @default []
             */
            must_pass: string[];
            /**
             * Protect
             * @default []
             */
            protect: string[];
            /**
             * Check Network
             * @default false
             */
            check_network: boolean;
            /** Max Turns */
            max_turns?: number | null;
        };
        /** ModelForm */
        ModelForm: {
            /**
             * Model
             * @description As `provider/name`. Null is the embedded model.
             */
            model?: string | null;
            /** Light Model */
            light_model?: string | null;
            /**
             * Fallback Model
             * @description Takes over a run whose model is down or out of quota.
             */
            fallback_model?: string | null;
            /** Base Url */
            base_url?: string | null;
            /**
             * Api Key
             * @description Null keeps the saved key, if the provider and the base URL stay. Empty removes it.
             */
            api_key?: string | null;
        };
        /** ModelList */
        ModelList: {
            /**
             * Object
             * @default list
             * @constant
             */
            object: "list";
            /** Data */
            data: components["schemas"]["ListedModel"][];
        };
        /** ModelTest */
        ModelTest: {
            /** Seconds */
            seconds: number;
            /** Problem */
            problem: string | null;
        };
        /** ModelView */
        ModelView: {
            /** Model */
            model: string | null;
            /** Light Model */
            light_model: string | null;
            /** Fallback Model */
            fallback_model: string | null;
            /** Base Url */
            base_url: string | null;
            /** Has Key */
            has_key: boolean;
            /**
             * From Environment
             * @description The environment has chosen, so what is stored is not used.
             */
            from_environment: boolean;
            /**
             * Problem
             * @description Why a message would be refused.
             */
            problem: string | null;
        };
        /** NewGame */
        NewGame: {
            /**
             * Require
             * @description Gates that may not be skipped, beside those that the spec needs.
             * @default []
             */
            require: ("couplings" | "economy")[];
            /**
             * Max Turns
             * @default 60
             */
            max_turns: number;
            /** Max Total Tokens */
            max_total_tokens?: number | null;
            /** Max Cost Usd */
            max_cost_usd?: number | null;
            /** Max Seconds */
            max_seconds?: number | null;
            /**
             * Origin
             * @description A game to start from, in place of the scaffold. An absolute path on the server.
             */
            origin?: string | null;
            /** Brief */
            brief: string;
            /**
             * Folder
             * Format: path
             * @description An absolute path on the server, new or empty.
             */
            folder: string;
        };
        /** NewTask */
        NewTask: {
            /**
             * Project
             * @default default
             */
            project: string;
            /** Name */
            name?: string | null;
            /**
             * Goal
             * @default
             */
            goal: string;
            /**
             * Workflow
             * @description Like `workspace`, it defaults to the project's only one, or the one called `default`.
             */
            workflow?: string | null;
            /** Workspace */
            workspace?: string | null;
            /**
             * Target Files
             * @default []
             */
            target_files: string[];
            /**
             * Steps
             * @description Run only these.
             * @default []
             */
            steps: string[];
            /**
             * Variables
             * @default {}
             */
            variables: {
                [key: string]: string;
            };
            /**
             * Protect
             * @description Files that no step may change to pass its checks: `auto`, or globs.
             * @default []
             */
            protect: string[];
            /**
             * Start
             * @default true
             */
            start: boolean;
        };
        /**
         * Noted
         * @description A fact of a feature's own. It means nothing to the loop, and the model never sees it.
         */
        Noted: {
            /** Topic */
            topic: string;
            /** Data */
            data: {
                [key: string]: unknown;
            };
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "noted";
        };
        /**
         * PageSize
         * @description In points.
         */
        PageSize: {
            /** Width */
            width: number;
            /** Height */
            height: number;
        };
        /** Pages */
        Pages: {
            /** Sizes */
            sizes: components["schemas"]["PageSize"][];
            /** Cut */
            cut: boolean;
        };
        /**
         * Problem
         * @description What went wrong, in words for a person.
         */
        Problem: {
            /** Detail */
            detail: string;
        };
        /**
         * Progress
         * @description Slow preparation, such as a download, in bytes where there is a total.
         */
        Progress: {
            /** Label */
            label: string;
            /**
             * Done
             * @default 0
             */
            done: number;
            /** Total */
            total?: number | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "progress";
        };
        /**
         * Receipt
         * @description The message is stored, and will be answered whatever happens to the process.
         */
        Receipt: {
            /** Conversation */
            conversation: string;
            /** After */
            after: number;
        };
        /** Replied */
        Replied: {
            reply: components["schemas"]["Reply"];
            /**
             * Seconds
             * @default 0
             */
            seconds: number;
            /** Declared */
            declared?: string[] | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "replied";
        };
        /** Reply */
        Reply: {
            /**
             * Text
             * @default
             */
            text: string;
            /**
             * Calls
             * @default []
             */
            calls: components["schemas"]["Call"][];
            /**
             * Cut Off
             * @default false
             */
            cut_off: boolean;
            /**
             * Model
             * @default
             */
            model: string;
            /**
             * @default {
             *       "input_tokens": 0,
             *       "output_tokens": 0
             *     }
             */
            usage: components["schemas"]["Usage"];
            /** Opaque */
            opaque?: {
                [key: string]: unknown;
            };
            /**
             * Missed Pictures
             * @default false
             */
            missed_pictures: boolean;
        };
        /**
         * Requested
         * @description The user's message, or a child's task.
         */
        Requested: {
            /** Text */
            text: string;
            /**
             * Attachments
             * @default []
             */
            attachments: components["schemas"]["Attachment"][];
            /**
             * Must Pass
             * @default []
             */
            must_pass: string[];
            /** Max Turns */
            max_turns?: number | null;
            /**
             * Formats
             * @default []
             */
            formats: ("docx" | "pptx" | "xlsx" | "pdf" | "html" | "md")[];
            /**
             * Protect
             * @default []
             */
            protect: string[];
            /**
             * Check Network
             * @default false
             */
            check_network: boolean;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "requested";
        };
        /** ResourceChange */
        ResourceChange: {
            /**
             * Action
             * @enum {string}
             */
            action: "created" | "updated" | "unchanged" | "deleted";
            /** Resource */
            resource: string;
            /** Project */
            project: string;
        };
        /** Result */
        Result: {
            /** Conversation */
            conversation: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "waiting" | "completed" | "failed" | "cancelled";
            /** Answer */
            answer: string;
            /** Reason */
            reason: string | null;
            /** Artifacts */
            artifacts: components["schemas"]["Artifact"][];
            /** Cards */
            cards: components["schemas"]["Card"][];
            /** Runs */
            runs: components["schemas"]["RunSummary"][];
            usage: components["schemas"]["Usage"];
            /**
             * Warnings
             * @default []
             */
            warnings: string[];
        };
        /** Resulted */
        Resulted: {
            /** Call */
            call: string;
            /** Text */
            text: string;
            /**
             * Error
             * @default false
             */
            error: boolean;
            /** Spilled */
            spilled?: string | null;
            /**
             * Seconds
             * @default 0
             */
            seconds: number;
            /** Image */
            image?: string | null;
            /** Seen */
            seen?: {
                [key: string]: string;
            };
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "resulted";
        };
        /**
         * Retry
         * @description The attempt failed, and the deltas so far are void.
         */
        Retry: {
            /** Reason */
            reason: string;
            /** Seconds */
            seconds: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "retry";
        };
        /**
         * Returned
         * @description All that a parent learns of its child.
         */
        Returned: {
            /** Child */
            child: string;
            ending: components["schemas"]["Ended"];
            /**
             * Artifacts
             * @default []
             */
            artifacts: components["schemas"]["Wrote"][];
            usage?: components["schemas"]["Usage"];
            note?: components["schemas"]["Noted"] | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "returned";
        };
        /** RunSummary */
        RunSummary: {
            /** Id */
            id: string;
            /** Parent */
            parent: string | null;
            /** Agent */
            agent: string;
            /** Background */
            background: boolean;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "waiting" | "completed" | "failed" | "cancelled";
        };
        /**
         * Said
         * @description The harness answered in the model's place.
         */
        Said: {
            /** Text */
            text: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "said";
        };
        /**
         * SkippedStep
         * @description A step that did not run in this cycle.
         */
        SkippedStep: {
            /** Step */
            step: string;
            /** Item */
            item: string | null;
            /** Reason */
            reason: string;
        };
        /** SpecLine */
        SpecLine: {
            /**
             * Part
             * @enum {string}
             */
            part: "things" | "controls" | "rules" | "win" | "lose";
            /** Says */
            says: string;
            /**
             * Status
             * @enum {string}
             */
            status: "shown" | "failed" | "not_checkable";
            /** Evidence */
            evidence: string;
        };
        /**
         * Spent
         * @description Time in the guarantees, of a run that has a time limit.
         */
        Spent: {
            /** Seconds */
            seconds: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "spent";
        };
        /** Started */
        Started: {
            /** Agent */
            agent: string;
            /** Parent */
            parent?: string | null;
            /** Labels */
            labels?: {
                [key: string]: string;
            };
            /** Continues */
            continues?: string | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "started";
        };
        /**
         * StepRun
         * @description One attempt at a step. `session` is an alias of ours.
         */
        StepRun: {
            /** Id */
            id: string;
            /** Step */
            step: string;
            /** Cycle */
            cycle: number;
            /** Item */
            item: string | null;
            /**
             * Status
             * @enum {string}
             */
            status: "pending" | "running" | "waiting" | "interrupted" | "skipped" | "succeeded" | "failed";
            /** Agent */
            agent: string | null;
            /**
             * Provider
             * @enum {string}
             */
            provider: "shell" | "claude" | "codex" | "surefoot";
            /** Session */
            session: string | null;
            /** Resumed */
            resumed: boolean;
            /** Exit Code */
            exit_code: number | null;
            /** Failure */
            failure: string | null;
            usage: components["schemas"]["Usage"];
        };
        /**
         * StepView
         * @description A step of the workflow, in this cycle. Steps with a session in common share a history.
         */
        StepView: {
            /** Id */
            id: string;
            /** Type */
            type: string;
            /**
             * Scope
             * @enum {string}
             */
            scope: "task" | "item";
            /** Chain */
            chain: string | null;
            /** Is Guard */
            is_guard: boolean;
            /** Resumes Session */
            resumes_session: boolean;
            /**
             * Status
             * @enum {string}
             */
            status: "pending" | "running" | "waiting" | "interrupted" | "skipped" | "succeeded" | "failed";
            /** Sessions */
            sessions: string[];
            /** Failed */
            failed: number;
        };
        /** StoreEntry */
        StoreEntry: {
            /** Key */
            key: string;
            /** Value */
            value: unknown;
            /** Updated At */
            updated_at: string;
        };
        /**
         * TaskSummary
         * @description Its id is also its conversation's. `waiting` means that a card needs an answer.
         */
        TaskSummary: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Status
             * @enum {string}
             */
            status: "created" | "running" | "waiting" | "paused" | "interrupted" | "completed" | "failed" | "cancelled";
            /** Reason */
            reason: string | null;
            /** Goal */
            goal: string;
            /** Project */
            project: string;
            /** Workflow */
            workflow: string;
            /** Workspace */
            workspace: string;
            /** Created At */
            created_at: number;
            /** Cycle */
            cycle: number;
            /** Stop Reason */
            stop_reason: string | null;
            /** Total Items */
            total_items: number;
            /** Finished Items */
            finished_items: number;
            /** Failed Items */
            failed_items: number;
            /** Failed Steps */
            failed_steps: number;
            usage: components["schemas"]["Usage"];
        };
        /** TaskView */
        TaskView: {
            task: components["schemas"]["TaskSummary"];
            /** Steps */
            steps: components["schemas"]["StepView"][];
            /** Items */
            items: components["schemas"]["ItemView"][];
            /** Runs */
            runs: components["schemas"]["StepRun"][];
            /** Approvals */
            approvals: components["schemas"]["Approval"][];
            /** Skipped */
            skipped: components["schemas"]["SkippedStep"][];
            /** Unknown */
            unknown: components["schemas"]["StepRun"][];
            /** Warnings */
            warnings: string[];
            /** Position */
            position: number;
        };
        /**
         * Told
         * @description The harness's notice to the model.
         */
        Told: {
            /** Text */
            text: string;
            /** Image */
            image?: string | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "told";
        };
        /** Usage */
        Usage: {
            /**
             * Input Tokens
             * @default 0
             */
            input_tokens: number;
            /**
             * Output Tokens
             * @default 0
             */
            output_tokens: number;
            /** Cost Usd */
            cost_usd?: number | null;
        };
        /**
         * Verdict
         * @description The file `verdict.json`. It has passed if no gate failed.
         */
        Verdict: {
            /** Passed */
            passed: boolean;
            /** Gates */
            gates: components["schemas"]["Gate"][];
            /** Reason */
            reason?: string | null;
            /**
             * Spec
             * @default []
             */
            spec: components["schemas"]["SpecLine"][];
            /** Kit */
            kit?: string | null;
            /**
             * Screenshots
             * @default []
             */
            screenshots: string[];
            /** Version */
            version?: string | null;
        };
        /** Verification */
        Verification: {
            /** Figures */
            figures: components["schemas"]["Claim"][];
            /** Quotations */
            quotations: components["schemas"]["Claim"][];
            /** Text */
            text: string;
        };
        /**
         * Warned
         * @description What the user should know of the result. The model never sees it.
         */
        Warned: {
            /** Warnings */
            warnings: string[];
            /** Subject */
            subject: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "warned";
        };
        /** Workspace */
        Workspace: {
            /** Path */
            path: string;
            /**
             * Is Here
             * @description The conversation counts as one of the folder `cwd`.
             */
            is_here: boolean;
        };
        /** Wrote */
        Wrote: {
            /** Path */
            path: string;
            /** Sha256 */
            sha256: string;
            /** Version Of */
            version_of?: string | null;
            /** Record */
            record?: string | null;
            /**
             * In Draft
             * @default false
             */
            in_draft: boolean;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "wrote";
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    listings_api_conversations_get: {
        parameters: {
            query?: {
                search?: string;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing"][];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    start_api_conversations_post: {
        parameters: {
            query?: {
                /** @description The caller's current folder, with no symlink in it. */
                cwd?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Message"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    send_api_conversations__id__messages_post: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Message"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    result_api_conversations__id__get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Result"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_api_conversations__id__delete: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    fork_at_api_conversations__id__fork_post: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ForkPoint"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Fork"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    workspace_api_conversations__id__workspace_get: {
        parameters: {
            query?: {
                /** @description The caller's current folder, with no symlink in it. */
                cwd?: string | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Workspace"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    inbox_api_conversations__id__inbox_get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Inbox"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    answer_api_conversations__id__cards__card__post: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                card: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Body_answer_api_conversations__id__cards__card__post"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    resume_api_resume_post: {
        parameters: {
            query?: {
                id?: string | null;
                /** @description The caller's current folder, with no symlink in it. */
                cwd?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    cancel_api_cancel__id__post: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    log_api_log__id__get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Entry"][];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    events_api_conversations__id__events_get: {
        parameters: {
            query?: {
                after?: number;
                until_settled?: boolean;
            };
            header?: {
                "last-event-id"?: number;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": components["schemas"]["Entry"] | components["schemas"]["Live"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    upload_api_attachments_post: {
        parameters: {
            query: {
                name: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Attachment"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    extract_text_api_extract_post: {
        parameters: {
            query: {
                name: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    extract_events_api_extract_events_post: {
        parameters: {
            query: {
                name: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": unknown;
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    artifact_api_conversations__id__artifacts__path__get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                path: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "*/*": string;
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    environment_api_environment_get: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Environment"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    config_api_config_get: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: boolean | number | null;
                    };
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    configure_api_config_patch: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    [key: string]: components["schemas"]["JsonValue"];
                };
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: boolean | number | null;
                    };
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    model_api_model_get: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelView"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    choose_model_api_model_put: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ModelForm"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelView"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    test_model_api_model_test_post: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ModelForm"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelTest"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    agents_api_agents_get: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AgentView"][];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    import_settings_api_agents_post: {
        parameters: {
            query?: {
                name?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": string[];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    agent_api_agents__name__get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AgentView"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    tune_api_agents__name__patch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    [key: string]: components["schemas"]["JsonValue"];
                };
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AgentView"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    verification_api_conversations__id__verifications__path__get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                path: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Verification"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    pages_api_conversations__id__pages__path__get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                path: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Pages"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    page_picture_api_conversations__id__page_pictures__path__get: {
        parameters: {
            query: {
                page: number;
            };
            header?: never;
            path: {
                id: string;
                path: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/png": string;
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    content_api_conversations__id__contents__path__get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                path: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Content"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    new_game_api_games_post: {
        parameters: {
            query?: {
                /** @description The caller's current folder, with no symlink in it. */
                cwd?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewGame"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    change_game_api_games_change_post: {
        parameters: {
            query?: {
                /** @description The caller's current folder, with no symlink in it. */
                cwd?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GameChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    standalone_game_api_conversations__id__game_get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/html": string;
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    game_status_api_conversations__id__game_status_get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GameStatus"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    check_game_again_api_conversations__id__game_check_post: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Verdict"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    game_screenshot_api_conversations__id__game_screenshots__name__get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/png": unknown;
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    check_game_api_games_check_post: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GameFolder"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Verdict"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    apply_manifest_api_resources_post: {
        parameters: {
            query: {
                folder: string;
                file?: string;
                project?: string | null;
                prune?: boolean;
                dry_run?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Applied"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_resources_api_resources__kind__get: {
        parameters: {
            query?: {
                project?: string;
            };
            header?: never;
            path: {
                kind: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    }[];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_resource_api_resources__kind___name__delete: {
        parameters: {
            query?: {
                project?: string;
                dry_run?: boolean;
            };
            header?: never;
            path: {
                kind: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Applied"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    store_entries_api_stores__store__get: {
        parameters: {
            query?: {
                project?: string;
            };
            header?: never;
            path: {
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoreEntry"][];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    prune_store_api_stores__store__prune_post: {
        parameters: {
            query?: {
                project?: string;
            };
            header?: never;
            path: {
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    store_get_api_stores__store__entry_get: {
        parameters: {
            query: {
                key: string;
                project?: string;
            };
            header?: never;
            path: {
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoreEntry"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    store_put_api_stores__store__entry_put: {
        parameters: {
            query: {
                key: string;
                project?: string;
            };
            header?: never;
            path: {
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    store_delete_api_stores__store__entry_delete: {
        parameters: {
            query: {
                key: string;
                project?: string;
            };
            header?: never;
            path: {
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_tasks_api_tasks_get: {
        parameters: {
            query?: {
                project?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskSummary"][];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_task_api_tasks_post: {
        parameters: {
            query?: {
                /** @description The caller's current folder, with no symlink in it. */
                cwd?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewTask"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskView"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    view_task_api_tasks__id__get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskView"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    task_log_api_tasks__id__log_get: {
        parameters: {
            query?: {
                after?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LogPiece"][];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    pause_task_api_tasks__id__pause_post: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskView"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    resume_task_api_tasks__id__resume_post: {
        parameters: {
            query?: {
                reset_blocked?: boolean;
                unknown?: ("rerun" | "skip") | null;
                skip_run?: string[] | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskView"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    retry_task_api_tasks__id__retry_post: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskView"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    cancel_task_api_tasks__id__cancel_post: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskView"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    retry_item_api_items__id__retry_post: {
        parameters: {
            query?: {
                failed?: boolean;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskView"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_models_v1_models_get: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelList"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": unknown;
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": unknown;
                };
            };
        };
    };
    listed_model_v1_models__name__get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListedModel"];
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": unknown;
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": unknown;
                };
            };
        };
    };
    complete_v1_chat_completions_post: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description A Chat Completions request. */
        requestBody: {
            content: {
                "application/json": Record<string, never>;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": unknown;
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": unknown;
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": unknown;
                };
            };
        };
    };
    run_agent_ag_ui__agent__post: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent: string;
            };
            cookie?: never;
        };
        /** @description An AG-UI RunAgentInput. */
        requestBody: {
            content: {
                "application/json": Record<string, never>;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": unknown;
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    linked_artifact_files__id___signature___path__get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                signature: string;
                path: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "*/*": string;
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    metrics_metrics_get: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description The request is refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The server cannot do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    healthz_healthz_get: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: string;
                    };
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
}
