// Zip packs FOLDER into FOLDER.zip, so that a release needs nothing but Go,
// make and tar.
package main

import (
	"archive/zip"
	"bytes"
	"cmp"
	"log"
	"os"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: zip FOLDER")
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	if err := cmp.Or(archive.AddFS(os.DirFS(os.Args[1])), archive.Close()); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[1]+".zip", packed.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}
