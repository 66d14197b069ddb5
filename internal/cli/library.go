package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"dicetui/internal/library"
	"dicetui/internal/random"
	"dicetui/internal/render/libraryview"
	"dicetui/internal/session"
	"dicetui/internal/text"
)

// addLibraryFlag gives --library to every command, so that an alias can hold it.
func (a *app) addLibraryFlag(root *cobra.Command) {
	root.PersistentFlags().StringArrayVar(&a.libraryPaths, "library", nil, "also read rolls and tables from this file or folder `PATH`; may be repeated, with any command")
}

// libraryVariable lists more library paths, as PATH does.
const libraryVariable = "DICETUI_LIBRARY"

func (a *app) openLibrary() (err error) {
	paths := slices.Clone(a.libraryPaths)
	for _, path := range filepath.SplitList(a.Getenv(libraryVariable)) {
		if path != "" && !slices.Contains(paths, path) { // a file given twice would be its own rival
			paths = append(paths, path)
		}
	}
	a.library, err = library.Open(library.Options{Paths: paths, Folder: a.ConfigDir, Saved: session.SavedLookup(a.kept), Balances: session.StoredBalances(a.kept)})
	if fault, isFault := errors.AsType[library.Fault](err); isFault && !slices.Contains(a.libraryPaths, fault.Path) {
		return fmt.Errorf("in %s, %w", libraryVariable, err) // the path is not on the line that was typed
	}
	return err
}

// newSession returns a session that knows every name.
func (a *app) newSession(seed random.Seed) *session.Session {
	s := session.New(a.kept, seed)
	s.Library = a.library
	return s
}

func (a *app) libraryCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "library [TEXT...]",
		Short: "List the game systems, and your own rolls and tables",
		Long: `List the names in the library, and then any faults in its files. With text, list
only those that it finds at the screen's prompt, and those in a file of that name.

The library is the built-in game systems, and the .dice, .md, .csv, .tsv and .txt
files in each --library, in $DICETUI_LIBRARY and in your library folder.`,
		Example: `  dicetui library
  dicetui library --library ~/notes forest
  dicetui library show blades`,
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              a.action(func(words []string) error { return a.listLibrary(words, asJSON) }),
	}
	addJSONFlag(command, &asJSON)
	show := &cobra.Command{
		Use:               "show NAME",
		Short:             "Print a definition or a table, or all of those in a file",
		Example:           "  dicetui library show dnd.attack\n  dicetui library show pbta > my_pbta.dice",
		ValidArgsFunction: a.completeLibraryName,
		RunE:              a.action(func(args []string) error { return a.showFromLibrary(args, asJSON) }),
	}
	addJSONFlag(show, &asJSON)
	command.AddCommand(show)
	return command
}

type libraryJSON struct {
	Folder string          `json:"folder"`
	Names  []library.Item  `json:"names"`
	Faults []library.Fault `json:"faults"`
}

func (a *app) listLibrary(words []string, asJSON bool) error {
	files, faults := searchLibrary(a.library, words)
	if asJSON {
		object := libraryJSON{a.ConfigDir, []library.Item{}, append([]library.Fault{}, faults...)}
		for _, file := range files {
			object.Names = append(object.Names, file.Items...)
		}
		return jsonLines(a.Stdout).Encode(object)
	}
	lines := libraryview.Names(a.out.Theme, files, a.out.wrapWidth())
	if len(lines) == 0 {
		lines = []string{fmt.Sprintf("No name matches %q.", strings.Join(words, " "))}
	}
	if len(faults) > 0 {
		lines = slices.Concat(lines, []string{""}, libraryview.Faults(a.out.Theme, faults))
	}
	return a.out.print(append(lines, "", a.out.Muted.Draw("Your library folder is ")+text.Clean(a.ConfigDir))...)
}

// wrapWidth is 0 for a pipe or a file, whose reader expects a line for each item.
func (o output) wrapWidth() int {
	if !o.isTerminal {
		return 0
	}
	return o.width
}

// searchLibrary returns, file by file, the names that each word finds, and their faults. The
// name of a file finds all that is in it.
func searchLibrary(lib *library.Library, words []string) (files []library.File, faults []library.Fault) {
	type find struct{ word, name string }
	isFound := map[find]bool{}
	for _, word := range words {
		for _, item := range library.Search(word+" ", lib.Catalog()) {
			isFound[find{word, item.Name}] = true
		}
	}
	isMissed := func(name, path string) bool {
		return slices.ContainsFunc(words, func(word string) bool {
			return !isFound[find{word, name}] && !strings.Contains(text.Fold(filepath.Base(path)), text.Fold(word))
		})
	}
	for _, file := range lib.Catalog().Files() {
		file.Items = slices.DeleteFunc(slices.Clone(file.Items), func(item library.Item) bool { return isMissed(item.Name, item.Path) })
		if len(file.Items) > 0 {
			files = append(files, file)
		}
	}
	return files, slices.DeleteFunc(lib.Faults(), func(fault library.Fault) bool { return isMissed(fault.Name, fault.Path) })
}

type listingJSON struct {
	library.Item
	Definition string    `json:"definition,omitempty"`
	Die        string    `json:"die,omitempty"`
	Rows       []rowJSON `json:"rows,omitempty"`
}

type rowJSON struct {
	Range string `json:"range"`
	Text  string `json:"text"`
}

func newListingJSON(listing library.Listing) listingJSON {
	object := listingJSON{Item: listing.Item, Definition: listing.Definition, Die: listing.Die}
	for _, row := range listing.Rows {
		object.Rows = append(object.Rows, rowJSON{fmt.Sprint(row.Range), row.Text()})
	}
	return object
}

func (a *app) showFromLibrary(args []string, asJSON bool) error {
	if len(args) != 1 {
		return usageError{errors.New("name one roll, table or file to show, as in: dicetui library show pbta")}
	}
	listings, err := a.library.Show(strings.TrimPrefix(args[0], "@"))
	if err != nil {
		return err
	}
	var separator []string
	for _, listing := range listings {
		if asJSON {
			err = jsonLines(a.Stdout).Encode(newListingJSON(listing))
		} else {
			err = a.out.print(append(separator, libraryview.Listing(a.out.Theme, listing, a.out.wrapWidth())...)...)
		}
		if err != nil {
			return err
		}
		separator = []string{""}
		if listing.Fault != "" {
			a.warn(listing.Fault)
		}
		for _, warning := range listing.Warnings {
			a.warn(warning.Error())
		}
	}
	return nil
}

// completeNotation completes the name at the end of a word.
func (a *app) completeNotation(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	before := typed[:strings.LastIndexByte(typed, '@')+1]
	if typed == "" {
		before = "@"
	} else if before == "" {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	saved, directive := a.savedNames(before, typed)
	isSaved := func(completion cobra.Completion) bool {
		name, _, _ := strings.Cut(completion, "\t")
		return slices.ContainsFunc(saved, func(other cobra.Completion) bool { return strings.HasPrefix(text.Fold(other), text.Fold(name)+"\t") })
	}
	return append(saved, slices.DeleteFunc(a.libraryNames(before, strings.TrimPrefix(typed, before)), isSaved)...), directive
}

func (a *app) completeLibraryName(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	name := strings.TrimPrefix(typed, "@")
	return a.libraryNames(strings.TrimSuffix(typed, name), name), cobra.ShellCompDirectiveNoFileComp
}

func (a *app) libraryNames(before, typed string) (names []cobra.Completion) {
	if a.openLibrary() != nil {
		return nil // the command itself will say why
	}
	for _, item := range a.library.Complete(typed) {
		parameters := strings.TrimPrefix(item.Signature(), "@"+item.Name)
		names = append(names, cobra.CompletionWithDesc(before+item.Name, strings.TrimSpace(parameters+" "+item.Summary())))
	}
	return names
}
