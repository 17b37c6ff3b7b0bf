# Publishes the app that needs no server. In the repository's settings, set the source of Pages to GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v4
      - id: pages
        uses: actions/configure-pages@v5
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install --constraint requirements-dev.txt .
      - name: Write the site, with any rule files in house-rules/
        run: |
          shopt -s nullglob
          files=(house-rules/*.toml)
          yam site _site --lang fr "${files[@]/#/--rules=}"
      - name: Draw the QR code of its address
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}/
        run: segno "$ADDRESS" --no-micro --scale 8 --output _site/qr.png
      - uses: actions/upload-pages-artifact@v3

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
      - name: Give the address to send round
        env:
          ADDRESS: ${{ steps.pages.outputs.page_url }}
        run: |
          cat >>"$GITHUB_STEP_SUMMARY" <<END
          ## Yam est en ligne · Yam is online

          Envoyez cette adresse, ou faites scanner le code. Send this address round, or show the code.

          <$ADDRESS>

          ![QR code](${ADDRESS%/}/qr.png)
          END
