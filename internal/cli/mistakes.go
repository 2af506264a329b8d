package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cclake/cclake/etl/userinput"
)

// ExplainMistakes makes every mistake that cobra finds, in cmd and below it,
// a usage error of one line that says what would work.
func ExplainMistakes(cmd *cobra.Command) {
	cmd.SetFlagErrorFunc(explainFlag)
	if !cmd.Runnable() { // cobra checks no arguments of a mere group
		cmd.Args, cmd.RunE = nil, func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	validate := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		var err error
		switch {
		case validate != nil:
			err = validate(cmd, args)
		case len(args) > 0 && cmd.HasSubCommands():
			return unknownSubcommand(cmd, args[0])
		case len(args) > 0:
			err = fmt.Errorf("unexpected argument %s", userinput.Quote(args[0]))
		}
		for _, check := range []func() error{cmd.ValidateRequiredFlags, cmd.ValidateFlagGroups} {
			if err == nil {
				err = check()
			}
		}
		if err == nil || errors.As(err, new(usageError)) {
			return err
		}
		return UsageErrorf("%w: see `%s --help`", err, cmd.CommandPath())
	}
	for _, sub := range cmd.Commands() {
		ExplainMistakes(sub)
	}
}

// NeedsArgument says what is missing when there is no argument, and else asks validate.
func NeedsArgument(what string, validate cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 || strings.TrimSpace(args[0]) == "" {
			return UsageErrorf("%s needs %s", cmd.Name(), what)
		}
		return validate(cmd, args)
	}
}

// unknownSubcommand also looks a level down, so that `cclake bash` leads to
// `cclake completion bash`.
func unknownSubcommand(cmd *cobra.Command, name string) error {
	noun, list := "command", cmd.CommandPath()+" --help"
	if cmd.Name() == "query" {
		noun, list = "query", cmd.CommandPath()
	}
	if cmd.Flags().Lookup(name) != nil {
		return UsageErrorf("unknown %s %q: did you mean --%[2]s?", noun, name)
	}
	candidates := cmd.Commands()
	for _, sub := range cmd.Commands() {
		candidates = append(candidates[:len(candidates):len(candidates)], sub.Commands()...)
	}
	names := make([]string, len(candidates))
	for i, candidate := range candidates {
		names[i] = candidate.Name()
	}
	if i, ok := Nearest(name, names); ok {
		return UsageErrorf("unknown %s %q: did you mean `%s`?", noun, name, candidates[i].CommandPath())
	}
	return UsageErrorf("unknown %s %s: `%s` lists them", noun, userinput.Quote(name), list)
}

func explainFlag(cmd *cobra.Command, err error) error {
	// In `cclake dialy --since 7d` the mistake is the command.
	if args := cmd.Flags().Args(); cmd.HasSubCommands() && len(args) > 0 {
		return unknownSubcommand(cmd, args[0])
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return UsageErrorf("--%s %s: %w", invalid.GetFlag().Name, userinput.Quote(invalid.GetValue()), invalid.Unwrap())
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		flag := unknown.GetSpecifiedName()
		if advice, ok := ccusageFlags[flag]; ok {
			return UsageErrorf("%w: %s", err, advice)
		}
		if flag == "time-zone" {
			flag = "tz"
		}
		if i, ok := Nearest(flag, names); ok {
			return UsageErrorf("%w: did you mean --%s?", err, names[i])
		}
	}
	return UsageErrorf("%w: see `%s --help`", err, cmd.CommandPath())
}

// CheckDashes catches `-project=x`, which pflag would read as `-p roject=x`.
func CheckDashes(root *cobra.Command, args []string) error {
	cmd, _, _ := root.Find(args)
	for _, arg := range args {
		if arg == "--" {
			break
		}
		flag, _, _ := strings.Cut(arg, "=")
		if name, ok := strings.CutPrefix(flag, "-"); ok && len(name) > 1 && cmd.Flag(name) != nil {
			return UsageErrorf("unknown flag: %s: did you mean --%s?", flag, name)
		}
	}
	return nil
}

// NewHelpCommand stands in for cobra's, which takes a mistyped name for success.
func NewHelpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "help [COMMAND]",
		Short: "Explain a command",
		Args:  cobra.ArbitraryArgs,
		RunE: func(help *cobra.Command, args []string) error {
			cmd, rest, _ := help.Root().Find(args)
			if len(rest) > 0 && cmd.HasSubCommands() {
				return unknownSubcommand(cmd, rest[0])
			}
			cmd.InitDefaultHelpFlag()
			return cmd.Help()
		},
	}
}
