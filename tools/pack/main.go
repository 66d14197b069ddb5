// Pack makes a release of FOLDER, which holds a built dicetui. It adds the man
// page, the shell completions and the licence notices, and replaces it with
// FOLDER.zip for Windows, or else FOLDER.tar.gz.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"log"
	"os"
	"path/filepath"

	"dicetui/internal/cli"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: pack FOLDER")
	}
	if err := release(filepath.Clean(os.Args[1])); err != nil {
		log.Fatal(err)
	}
}

func release(folder string) error {
	programs, _ := filepath.Glob(filepath.Join(folder, "dicetui*"))
	if len(programs) != 1 {
		return &os.PathError{Op: "find the program", Path: folder, Err: os.ErrNotExist}
	}
	if err := cmp.Or(writeManual(folder), writeCompletions(folder), writeNotices(folder, programs[0])); err != nil {
		return err
	}
	return archive(folder, filepath.Ext(programs[0]) == ".exe")
}

func writeCompletions(folder string) error {
	folder = filepath.Join(folder, "completions")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	const withDescriptions = true
	root := cli.Commands()
	return cmp.Or(
		root.GenBashCompletionFileV2(filepath.Join(folder, "dicetui.bash"), withDescriptions),
		root.GenZshCompletionFile(filepath.Join(folder, "_dicetui")),
		root.GenFishCompletionFile(filepath.Join(folder, "dicetui.fish"), withDescriptions),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(folder, "dicetui.ps1")),
	)
}

// archive packs the folder itself, so that unpacking scatters no files.
func archive(folder string, asZip bool) error {
	parent, err := os.MkdirTemp(filepath.Dir(folder), "pack")
	if err != nil {
		return err
	}
	defer os.RemoveAll(parent)
	if err := os.Rename(folder, filepath.Join(parent, filepath.Base(folder))); err != nil {
		return err
	}
	var packed bytes.Buffer
	name := folder + ".tar.gz"
	if asZip {
		name = folder + ".zip"
		files := zip.NewWriter(&packed)
		err = cmp.Or(files.AddFS(os.DirFS(parent)), files.Close())
	} else {
		compressed := gzip.NewWriter(&packed)
		files := tar.NewWriter(compressed)
		err = cmp.Or(files.AddFS(os.DirFS(parent)), files.Close(), compressed.Close())
	}
	if err != nil {
		return err
	}
	return os.WriteFile(name, packed.Bytes(), 0o644)
}
