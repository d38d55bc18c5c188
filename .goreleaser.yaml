# Makes the packages of a release. To try it: goreleaser release --snapshot --clean
version: 2
project_name: battleship

before:
  hooks:
    - bash .ci/manuals

builds:
  - &program
    id: battleship
    main: ./cmd/battleship
    binary: battleship
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath, -buildvcs=true] # --version reads the tag and the commit that Go puts in
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *program
    id: battleshipd
    main: ./cmd/battleshipd
    binary: battleshipd
  - <<: *program
    id: kata
    main: ./cmd/kata
    binary: kata

archives:
  - wrap_in_directory: true
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - CHANGELOG.md
      - CONTRIBUTING.md
      - LICENSE
      - docs
      - { src: build/man, dst: man }
      - { src: build/completions, dst: completions }
      - { src: cmd/battleshipd/deploy, dst: deploy }

nfpms:
  - formats: [deb, rpm]
    maintainer: The Battleship authors
    description: Battleship for the terminal, with a server and a course in test-driven development
    license: MIT
    section: games
    contents:
      - { src: build/man/*, dst: /usr/share/man/man1 }
      - { src: build/completions/bash/*, dst: /usr/share/bash-completion/completions }
      - { src: build/completions/fish/*, dst: /usr/share/fish/vendor_completions.d }
      - { src: build/completions/zsh/*, dst: /usr/share/zsh/vendor-completions, packager: deb }
      - { src: build/completions/zsh/*, dst: /usr/share/zsh/site-functions, packager: rpm }
      - { src: docs/*, dst: /usr/share/doc/battleship/docs }
      - { src: cmd/battleshipd/deploy/*, dst: /usr/share/doc/battleship/deploy }
      - { src: README.md, dst: /usr/share/doc/battleship/README.md }
      - { src: LICENSE, dst: /usr/share/doc/battleship/copyright }
      # The server stays off until its admin enables it.
      - { src: cmd/battleshipd/deploy/battleshipd.service, dst: /usr/lib/systemd/system/battleshipd.service }
      - src: cmd/battleshipd/deploy/battleshipd.env
        dst: /etc/battleshipd.env
        type: config|noreplace
        file_info: { mode: 0600 }

checksum:
  name_template: checksums.txt

changelog:
  disable: true # CHANGELOG.md is written for users, as commit messages are not
