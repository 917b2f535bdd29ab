package contests

import (
	"archive/zip"
	"context"
	"fmt"
	"slices"
	"strings"

	"quarry/internal/base/sheet"
	"quarry/internal/base/textenc"
	"quarry/internal/contest"
	"quarry/internal/judge/answers"
	"quarry/internal/site/access"
	"quarry/internal/site/boards"
	"quarry/internal/site/download"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// ExportQualifiers lists, once each, those of some finalised rounds and of the rounds that they exclude. It is
// for staff, and follows an exclusion only to a round that the actor is also staff of.
func (s *Service) ExportQualifiers(
	ctx context.Context, actor access.Actor, slugs []string, extension string,
) (download.File, error) {
	rounds, err := s.finalisedRounds(ctx, actor, slugs, map[string]bool{})
	if err != nil {
		return download.File{}, err
	}
	table := sheet.Table{{"contest", "rank", "user", "name", "school", "student_number"}}
	listed := map[string]bool{} // by members, since teams of different rounds may have one name
	hasTeams := false
	for _, c := range rounds {
		lines, err := s.Boards.Whole(ctx, c, contest.Staff)
		if err != nil {
			return download.File{}, err
		}
		for _, line := range lines {
			if !line.Qualifies || listed[fmt.Sprint(line.Members)] {
				continue
			}
			listed[fmt.Sprint(line.Members)] = true
			row := []any{c.Slug, line.Rank, line.User, line.Name, line.School, line.StudentNumber}
			if line.IsTeam {
				hasTeams = true
				row = append(row, boards.MemberCells(line)...)
			}
			table = append(table, row)
		}
	}
	if hasTeams {
		table[0] = append(table[0], boards.MemberHeadings...)
		for i, row := range table {
			table[i] = append(row, slices.Repeat([]any{""}, len(table[0])-len(row))...)
		}
	}
	s.Audit.Record(ctx, actor, "qualifiers", strings.Join(slugs, " "), "")
	return download.Spreadsheet("qualifiers", extension, table), nil
}

// finalisedRounds lists some rounds that have not been visited, each after those that it excludes.
func (s *Service) finalisedRounds(
	ctx context.Context, actor access.Actor, slugs []string, visited map[string]bool,
) ([]access.Contest, error) {
	var rounds []access.Contest
	for _, slug := range slugs {
		if visited[slug] {
			continue
		}
		visited[slug] = true
		c, err := s.GetAsStaff(ctx, actor, slug)
		if err != nil {
			return nil, err
		}
		if !c.Finalised {
			return nil, refusal.Conflict("not_finalised", "Slug", refusal.Quote(slug))
		}
		excluded, err := s.staffedAmong(ctx, actor, c.Excludes)
		if err != nil {
			return nil, err
		}
		earlier, err := s.finalisedRounds(ctx, actor, excluded, visited)
		if err != nil {
			return nil, err
		}
		rounds = append(rounds, earlier...)
		rounds = append(rounds, c)
	}
	return rounds, nil
}

func (s *Service) staffedAmong(ctx context.Context, actor access.Actor, slugs []string) ([]string, error) {
	var staffed []string
	for _, slug := range slugs {
		_, err := s.GetAsStaff(ctx, actor, slug)
		if refusal.Is(err, refusal.KindForbidden) {
			continue
		}
		if err != nil {
			return nil, err
		}
		staffed = append(staffed, slug)
	}
	return staffed, nil
}

// ExportSources is a zip of a contest's submissions as PROBLEM/ENTRANT/ID-VERDICT.EXT, in UTF-8.
func (s *Service) ExportSources(ctx context.Context, actor access.Actor, slug string) (download.File, error) {
	c, err := s.GetAsStaff(ctx, actor, slug)
	if err != nil {
		return download.File{}, err
	}
	s.Audit.Record(ctx, actor, "sources", slug, "")
	return download.Zip(c.Slug+"-sources.zip", func(archive *zip.Writer) error {
		return s.writeSources(ctx, archive, c.ID)
	}), nil
}

func (s *Service) writeSources(ctx context.Context, archive *zip.Writer, contestID int64) error {
	const batchSize = 50
	var lastID int64
	for {
		sources, err := s.Store.ContestSources(ctx, contestID, lastID, batchSize)
		if err != nil || len(sources) == 0 {
			return err
		}
		for _, source := range sources {
			entry, err := archive.CreateHeader(download.ZipHeader(sourcePath(source), source.At))
			if err != nil {
				return err
			}
			if _, err := entry.Write(exported(source)); err != nil {
				return err
			}
			lastID = source.ID
		}
	}
}

// exported is a program in UTF-8, or a zip of answers as it is.
func exported(source store.ContestSource) []byte {
	if source.Language == answers.Language {
		return source.Source
	}
	return []byte(textenc.Decode(source.Source))
}

// teamFolder is a team's name in what every system allows a folder. The ID keeps two such names apart, and the space
// keeps them from any username.
func teamFolder(source store.ContestSource) string {
	const longest = 50
	safe := []rune(strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|.`, r) {
			return '_'
		}
		return r
	}, source.Team))
	return fmt.Sprintf("%s (%d)", string(safe[:min(len(safe), longest)]), source.ParticipantID)
}

func sourcePath(source store.ContestSource) string {
	folder := source.Username
	if source.Team != "" {
		folder = teamFolder(source)
	}
	// Windows drops a dot from the end of a folder's name.
	if strings.HasSuffix(folder, ".") {
		folder += "_"
	}
	return fmt.Sprintf("%s/%s/%d-%s%s", source.Problem, folder, source.ID, source.Verdict, source.Extension)
}
