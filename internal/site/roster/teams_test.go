package roster

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// describeTeams gives each as NAME|SCHOOL|SEAT|USERNAME=NAME..., or NAME!CODE for one with a fault.
func describeTeams(teams []Team) string {
	var texts []string
	for _, team := range teams {
		text := fmt.Sprintf("%s|%s|%s", team.Name, team.School, team.Seat)
		for _, person := range team.People {
			text += strings.TrimSuffix("|"+person.Username+"="+person.Name, "=")
		}
		if team.Fault != nil {
			text = team.Name + "!" + team.Fault.Code
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, "; ")
}

func TestTeamsAreReadAsPeopleLayThemOut(t *testing.T) {
	const named, bare = "Owls|NJU|A1|01=张三|02=李四; Larks|FDU|A2|03=王五", "Owls|||ann|bob; Larks|||cat"
	for name, c := range map[string]struct{ file, want string }{
		"a row per person, apart": {"Team,Username\nOwls,ann\nLarks,cat\nowls,bob", bare},
		"a row per person, merged cells": {
			"报名表\n序号,队名,学校,座位号,学号,姓名\n1,Owls,NJU,A1,01,张三\n,,,,02,李四\n2,Larks,FDU,A2,03,王五", named},
		"numbered columns": {"Team name;Member 1;Member 2;Member 3\nOwls;ann;bob;-\nLarks;cat;;", bare},
		"a captain, and fields of each": {
			"队伍名称,学校,机位,队长姓名,队长学号,队员二姓名,队员二学号,教练姓名\nOwls,NJU,A1,张三,01,李四,02,赵六\nLarks,FDU,A2,王五,03,无,无,赵六", named},
		"a number after each member": {
			"队名,学校,座位,队员1,学号,队员2,学号\nOwls,NJU,A1,张三,01,李四,02\nLarks,FDU,A2,王五,03,,", named},
		"repeated headings": {"队名,学校,座位,姓名,学号,姓名,学号\nOwls,NJU,A1,张三,01,李四,02\nLarks,FDU,A2,王五,03", named},
		"two rows of headings": {
			"Team,School,Seat,Member 1,,Member 2,\n,,,Name,Student ID,Name,Student ID\nOwls,NJU,A1,张三,01,李四,02\nLarks,FDU,A2,王五,03", named},
		"a list with commas":  {"Name,Members\nOwls,\"ann, bob\"\nLarks,cat", bare},
		"a list with spaces":  {"team\tmembers\nOwls\tann bob\nLarks\tcat", bare},
		"a list in lines":     {"team,usernames\nOwls,\"ann\nbob\"\nLarks,cat", bare},
		"lists side by side":  {"队名,学校,座位,队员,学号\nOwls,NJU,A1,张三、李四,01、02\nLarks,FDU,A2,王五,03", named},
		"numbers in brackets": {"队名,学校,座位,成员\nOwls,NJU,A1,张三（01）、李四（02）\nLarks,FDU,A2,王五 (03)", named},
		"one account for all": {"Team,Login,Members\nOwls,t1,Ann Lee; Bob Ray", "Owls|||t1=Ann Lee, Bob Ray"},
		"a repeated header":   {"Team,Username\nOwls,ann\nOwls,bob\nTeam,Username\nLarks,cat", bare},
		"two schools, together": {
			"Team,Username,School\nOwls,ann,NJU\nOwls,bob,FDU", "Owls|NJU / FDU||ann|bob"},

		"a full name is not two usernames": {"Team,Members\nOwls,Ann Lee\nLarks,张 三", "Owls|||=Ann Lee; Larks|||=张 三"},
		"nor is one member":                {"Team,Member 1\nOwls,ann lee", "Owls|||=ann lee"},
		"a name stays whole":               {"队名,学号,姓名\nOwls,01,司马 相如", "Owls|||01=司马 相如"},
		"no team, where others repeat theirs": {
			"Team,Username\nOwls,ann\nOwls,bob\n,cat", "Owls|||ann|bob; |||cat"},
		"no team, after an empty row": {"Team,Username\nOwls,ann\n,\n,cat", "Owls|||ann; |||cat"},
		"one name for two teams": {
			"Team,Username,School\n一队,ann,NJU\n二队,bob,NJU\n一队,cat,FDU", "一队!team_rows_disagree; 二队|NJU||bob"},
		"lists that differ": {"队名,队员,学号\nOwls,张三、李四、王五,01、02", "Owls!lists_differ"},
		"a total":           {"Team,Members\nOwls,ann bob\n合计,2", "Owls|||ann|bob; 合计!total_row"},
	} {
		read, err := ReadTeams([]byte(c.file), "")
		if got := describeTeams(read.Teams); err != nil || got != c.want {
			t.Errorf("%s: got %s (%v), want %s", name, got, err, c.want)
		}
	}
}

func TestARosterOfTeamsNamesWhatItDoesNotRead(t *testing.T) {
	read, err := ReadTeams([]byte("ID,Team,Members,Coach name,教练学号\n1,Owls,ann,Cat,7"), "")
	if got := strings.Join(read.Ignored, ", "); err != nil || got != "ID, Coach name, 教练学号" {
		t.Errorf("got %s (%v)", got, err)
	}
	if _, err := ReadTeams([]byte("Username,Name\nann,Ann"), ""); !errors.Is(err, ErrNoHeader) {
		t.Errorf("a roster with no teams: got %v", err)
	}
}
