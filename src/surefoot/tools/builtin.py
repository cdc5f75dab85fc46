"""The tools that an agent can name, beside `delegate_task` and those of the features."""

from surefoot.attachments.extract.reading import extract
from surefoot.tools.choice import confirm_choice
from surefoot.tools.files import fs_edit_file, fs_list_dir, fs_search, fs_write_file, read_tool
from surefoot.tools.shell import shell

TOOLS = (
    read_tool(extract),
    fs_list_dir,
    fs_search,
    fs_write_file,
    fs_edit_file,
    shell,
    confirm_choice,
)
