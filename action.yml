# docs/install.md describes this action.
name: cuda-tidy
description: Find misuse of CUDA memory.
inputs:
  wheel:
    description: The path or address of a wheel of cuda-tidy. By default, that of this release.
    required: false
  paths:
    description: The files and folders to lint, one on each line. By default, the workspace.
    required: false
  args:
    description: More arguments for cuda-tidy, one on each line.
    required: false
  format:
    description: The format of the findings. The default annotates the pull request.
    required: false
    default: github
  output:
    description: A file for the findings, such as SARIF to upload. By default, the log.
    required: false
runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action"'
      env:
        INPUT_WHEEL: ${{ inputs.wheel }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_OUTPUT: ${{ inputs.output }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
