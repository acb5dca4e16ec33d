import java.nio.file.*;
import java.util.*;
import org.apache.lucene.analysis.*;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.synonym.*;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.search.*;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.QueryBuilder;

/**
 * Search DOCUMENTS QUERIES SYNONYMS...: a line for each synonym file, analyser and query, with the documents found.
 * A document is a line, and is shown as far as its first tab.
 */
public class Search {
    public static void main(String[] arguments) throws Exception {
        for (String file : Arrays.copyOfRange(arguments, 2, arguments.length)) {
            for (Analyzer analyser : List.of(new StandardAnalyzer(), new EnglishAnalyzer())) {
                String label = Path.of(file).getFileName() + "\t" + analyser.getClass().getSimpleName() + "\t";
                var parser = new SolrSynonymParser(true, true, analyser);
                try {
                    parser.parse(Files.newBufferedReader(Path.of(file)));
                } catch (java.text.ParseException error) {
                    System.out.println(label + "refused\t" + error.getCause());
                    continue;
                }
                var builder = new QueryBuilder(withSynonyms(analyser, parser.build()));
                builder.setAutoGenerateMultiTermSynonymsPhraseQuery(true);
                IndexSearcher searcher = indexed(Files.readAllLines(Path.of(arguments[0])), analyser);
                for (String text : Files.readAllLines(Path.of(arguments[1]))) {
                    Query query = builder.createBooleanQuery("text", text, BooleanClause.Occur.MUST);
                    var found = new StringJoiner("|");
                    for (ScoreDoc hit : searcher.search(query, 10000).scoreDocs) {
                        found.add(searcher.doc(hit.doc).get("text").split("\t")[0]);
                    }
                    System.out.println(label + text + "\t" + found);
                }
            }
        }
    }

    static IndexSearcher indexed(List<String> texts, Analyzer analyser) throws Exception {
        var directory = new ByteBuffersDirectory();
        try (var writer = new IndexWriter(directory, new IndexWriterConfig(analyser))) {
            for (String text : texts) {
                writer.addDocument(List.of(new TextField("text", text, Field.Store.YES)));
            }
        }
        return new IndexSearcher(DirectoryReader.open(directory));
    }

    static Analyzer withSynonyms(Analyzer analyser, SynonymMap synonyms) {
        return new AnalyzerWrapper(Analyzer.PER_FIELD_REUSE_STRATEGY) {
            protected Analyzer getWrappedAnalyzer(String field) {
                return analyser;
            }

            protected TokenStreamComponents wrapComponents(String field, TokenStreamComponents parts) {
                var filter = new SynonymGraphFilter(parts.getTokenStream(), synonyms, false);
                return new TokenStreamComponents(parts.getSource(), filter);
            }
        };
    }
}
