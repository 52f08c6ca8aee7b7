version: 2
project_name: permlens

before:
  hooks:
    - bash editors/vscode/package.sh {{ .RawVersion }}

builds:
  - main: ./cmd/permlens
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]

archives:
  - files: [README.md, CHANGELOG.md, "docs/*.md", "docs/*.json", "docs/checks/*", "editors/nvim/{lsp,lua,plugin}/**/*"]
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
