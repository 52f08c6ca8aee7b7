version: 2
project_name: permlens

before:
  hooks:
    - bash editors/vscode/package.sh {{ .RawVersion }} linux-x64 linux-arm64 darwin-x64 darwin-arm64 win32-x64 win32-arm64

builds:
  - main: ./cmd/permlens
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]

archives:
  - files: [README.md, CHANGELOG.md, "docs/*.md", "docs/*.json", "docs/checks/*", docs/example, editors/nvim/lsp, editors/nvim/lua, editors/nvim/plugin]
    format_overrides:
      - goos: windows
        formats: [zip]

checksum:
  name_template: checksums.txt
  extra_files:
    - glob: editors/vscode/vsix/*.vsix

release:
  extra_files:
    - glob: editors/vscode/vsix/*.vsix

changelog:
  disable: true
